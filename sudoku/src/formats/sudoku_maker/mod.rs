//! The JSON of Sudoku Maker, which its links carry after `?puzzle=`: a grid, and constraints with numbers as types.

mod dots;
mod lines;
mod places;
mod rules;

use places::Places;
use serde_json::Value;

use super::setting::*;
use crate::grid::{DigitSet, Game, Layout, Puzzle};

const GIVENS: u32 = 0;
const REGIONS: u32 = 1;
const ROWS_AND_COLUMNS: u32 = 2003;

/// A constraint that is switched on.
#[derive(Clone, Copy)]
struct Constraint<'a> {
    kind: u32,
    json: &'a Value,
}

pub(super) fn read(text: &str) -> Result<Reading, String> {
    let json: Value =
        serde_json::from_str(text).map_err(|error| format!("invalid Sudoku Maker JSON: {error}"))?;
    let json = &json["puzzle"];
    let listed = items(&json["constraints"], "constraints")?.iter();
    let constraints: Vec<_> = listed
        .filter(|json| json["disabled"] != true)
        .map(|json| Ok(Constraint { kind: number(&json["type"])?, json }))
        .collect::<Result<_, String>>()?;
    let of = |kind| constraints.iter().filter(move |own| own.kind == kind);

    let cells = items(&json["cells"], "cells")?;
    let layout = layout(json, cells.len(), of(ROWS_AND_COLUMNS).next().is_some())?;
    let bare = layout.geometry().map_err(|error| error.to_string())?;
    let places = Places(&bare);
    if cells.len() != bare.cells().len() {
        return Err(format!("{} cells, expected {}", cells.len(), bare.cells().len()));
    }
    check_length(constraints.iter().filter(|own| !rules::is_cosmetic(own.kind)).map(|own| own.json), &bare)?;
    let mut regions = of(REGIONS).map(|own| places.regions(&own.json["regions"]));
    let first = with_regions(layout, regions.next().transpose()?.unwrap_or_default())?;
    let mut puzzle = regions.try_fold(first, |puzzle, regions| with_further_regions(puzzle, regions?))?;
    for (&cell, json) in bare.cells().iter().zip(cells) {
        if json["given"] == true && of(GIVENS).next().is_some() {
            set_clue(&mut puzzle, cell, &json["value"])?;
        }
    }
    for (place, &constraint) in (1..).zip(&constraints) {
        puzzle = rules::add_rule(puzzle, constraint, places)
            .map_err(|cause| format!("constraint {place}: {cause}"))?;
    }
    let puzzle = dots::add_negatives(puzzle, &constraints, places)?;
    let mut reading = with_notes(puzzle, [&json["name"], &json["author"], &json["comment"]]);
    if constraints.iter().any(|own| rules::is_drawing(own.kind)) {
        reading.warning =
            Some("any rule that stands only in the prose or the drawings is not enforced".into());
    }
    Ok(Reading { game: Some(game(&reading.puzzle, cells)), ..reading })
}

/// Pencil marks are a bit for each number.
fn game(puzzle: &Puzzle, cells: &[Value]) -> Game {
    let (mut game, geometry) = (Game::new(puzzle.clone()), puzzle.geometry());
    for (&cell, json) in geometry.cells().iter().zip(cells) {
        game.enter(cell, json["value"].as_i64().and_then(|number| geometry.digit(number)));
        game.mark(
            cell,
            DigitSet::from_bits(json["candidates"].as_u64().unwrap_or(0) >> geometry.numbers().start()),
        );
    }
    game
}

fn layout(json: &Value, cells: usize, has_lines: bool) -> Result<Layout, String> {
    let side =
        |key| Ok::<_, String>(optional(&json[key])?.or(optional(&json["size"])?).unwrap_or(cells.isqrt()));
    let (rows, columns): (usize, usize) = (side("height")?, side("width")?);
    let lowest = optional(&json["minDigit"])?.unwrap_or(1u8);
    let highest = optional(&json["maxDigit"])?.unwrap_or(rows.max(columns).min(u8::MAX.into()) as u8);
    let layout = Layout::new(rows, columns).digits(lowest..=highest).boxes(None);
    Ok(if json["type"] == "custom" && !has_lines { layout.without_lines() } else { layout })
}
