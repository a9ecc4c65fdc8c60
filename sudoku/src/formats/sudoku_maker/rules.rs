//! What each type of constraint adds to a puzzle.

use serde_json::Value;

use super::places::Places;
use super::{Constraint, GIVENS, REGIONS, ROWS_AND_COLUMNS, dots, lines};
use crate::formats::setting::*;
use crate::grid::{Cell, Puzzle};
use crate::variants::*;

pub(super) fn is_drawing(kind: u32) -> bool {
    (2000..=2002).contains(&kind)
}

/// Fog hides clues from a player, and changes no solution.
pub(super) fn is_cosmetic(kind: u32) -> bool {
    is_drawing(kind) || matches!(kind, 4000 | 4001)
}

pub(super) fn add_rule(puzzle: Puzzle, constraint: Constraint<'_>, places: Places<'_>) -> Added {
    let Constraint { kind, json } = constraint;
    let cells = || places.cells(&json["cells"]);
    match kind {
        GIVENS | REGIONS | ROWS_AND_COLUMNS | dots::NON_CONSECUTIVE => Ok(puzzle),
        10 => add(puzzle, Diagonal::Falling),
        11 => add(puzzle, Diagonal::Rising),
        12 => add(puzzle, AntiKing),
        13 => add(puzzle, AntiKnight),
        14 => add(puzzle, DisjointGroups),
        16 => add(puzzle, MixedSquares::new(digit_groups(json)?)),
        100 => each_cell(puzzle, cells()?, Parity::Even),
        101 => each_cell(puzzle, cells()?, Parity::Odd),
        102 => each_cell(puzzle, cells()?, Fortress::Maximum),
        103 => each_cell(puzzle, cells()?, Fortress::Minimum),
        dots::DIFFERENCE | dots::RATIO | dots::XV => dots::add_clues(puzzle, constraint, places),
        301 => each(puzzle, json, "cages", |puzzle, cage| {
            let cells = places.cells(&cage["cells"])?;
            match optional(&cage["value"])? {
                None | Some(0) => add(puzzle, Cage::without_total(cells)),
                Some(total) => add(puzzle, Cage::new(cells, total)),
            }
        }),
        302 => each(puzzle, json, "groups", |puzzle, group| match places.cells(group)? {
            cells if cells.len() > 1 => add(puzzle, SameValues::new(cells.into_iter().map(|cell| [cell]))),
            _ => Ok(puzzle),
        }),
        303 => each(puzzle, json, "clues", |puzzle, clue| {
            let digits = items(&clue["digits"], "digits")?.iter().map(number);
            add(
                puzzle,
                Quadruple::new(places.corner(&clue["corner"])?, digits.collect::<Result<Vec<_>, _>>()?),
            )
        }),
        304 => each(puzzle, json, "cages", |puzzle, cage| {
            let clue = cage["value"].as_str().map_or_else(|| cage["value"].to_string(), String::from);
            match Contents::look_and_say(places.cells(&cage["cells"])?, &clue) {
                _ if is_empty(&cage["value"]) => Ok(puzzle),
                contents => add(puzzle, contents.map_err(|error| error.to_string())?),
            }
        }),
        305 | 306 if is_empty(&json["cells"]) => Ok(puzzle),
        305 => add(puzzle, Cage::without_total(cells()?)),
        306 => add(puzzle, CountingCircles::new(cells()?)),
        300 | 400..=409 => lines::add_lines(puzzle, constraint, places),
        500 => outside(puzzle, json, |clue, total| Ok(LittleKiller::new(places.diagonal(clue)?, total))),
        501 => outside(puzzle, json, |clue, total| {
            let (is_row, line, _) = places.margin(clue)?.split();
            Ok(if is_row { Sandwich::row(line, total) } else { Sandwich::column(line, total) })
        }),
        502 => outside(puzzle, json, |clue, total| Ok(XSum::new(places.margin(clue)?, total))),
        503 => outside(puzzle, json, |clue, seen| Ok(Skyscrapers::new(places.margin(clue)?, seen))),
        504 => outside(puzzle, json, |clue, digit| Ok(NumberedRoom::new(places.margin(clue)?, digit))),
        600 => each_cell(puzzle, cells()?, Indexer::Row),
        601 => each_cell(puzzle, cells()?, Indexer::Column),
        1000 => Err(format!("{} is JavaScript, which is never run", shown(&json["definition"]["name"]))),
        _ if is_cosmetic(kind) => Ok(puzzle),
        _ => Err(format!("unknown type {kind}: ignoring it would give a wrong answer")),
    }
}

/// Adds each item of the list under `key`, which may be left out.
pub(super) fn each(puzzle: Puzzle, json: &Value, key: &str, read: impl Fn(Puzzle, &Value) -> Added) -> Added {
    if json[key].is_null() { Ok(puzzle) } else { items(&json[key], key)?.iter().try_fold(puzzle, read) }
}

fn each_cell<V: Variant + PartialEq>(puzzle: Puzzle, cells: Vec<Cell>, new: fn(Cell) -> V) -> Added {
    cells.into_iter().map(new).try_fold(puzzle, add)
}

/// A clue without a number says nothing.
fn outside<V: Variant + PartialEq>(
    puzzle: Puzzle,
    json: &Value,
    new: impl Fn(&Value, u32) -> Result<V, String>,
) -> Added {
    each(puzzle, json, "clues", |puzzle, clue| match optional(&clue["value"])? {
        Some(value) => add(puzzle, new(clue, value)?),
        None => Ok(puzzle),
    })
}

/// Each group is written as a bit for each digit.
pub(super) fn digit_groups(json: &Value) -> Result<Vec<Vec<u8>>, String> {
    let group = |json| number(json).map(|bits: u32| (0..32).filter(|digit| bits >> digit & 1 == 1).collect());
    items(&json["groups"], "groups")?.iter().map(group).collect()
}
