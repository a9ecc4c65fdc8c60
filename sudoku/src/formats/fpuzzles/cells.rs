//! The grid of f-puzzles JSON: its regions, and what each cell states.

use std::collections::BTreeMap;

use serde_json::Value;

use super::entry::{entries, is_empty, items, number, shown};
use crate::formats::setting::add;
use crate::grid::{BoxShape, Cell, Digit, DigitSet, Game, Geometry, HouseKind, Puzzle};
use crate::variants::{ExtraRegion, Fortress, Jigsaw, Parity};

/// The keys of a cell that are read. So is a `value`, if it is `given`.
pub(super) const RULES: [&str; 5] = ["given", "region", "givenPencilMarks", "parity", "extreme"];
/// A player's marks, and colours.
pub(super) const NO_RULES: [&str; 8] = [
    "value",
    "cornerPencilMarks",
    "centerPencilMarks",
    "candidates",
    "c",
    "cArray",
    "highlight",
    "highlightArray",
];

pub(super) fn read(json: &Value) -> Result<Puzzle, String> {
    let size: usize = number(&json["size"]).map_err(|cause| format!("size: {cause}"))?;
    let usual = BoxShape::for_size(size).map_err(|error| error.to_string())?;
    let rows =
        items(&json["grid"], "rows")?.iter().map(|row| items(row, "cells")).collect::<Result<Vec<_>, _>>()?;
    if rows.len() != size || rows.iter().any(|row| row.len() != size || !row.iter().all(Value::is_object)) {
        return Err(format!("expected a grid of {size} rows of {size} objects"));
    }
    let geometry = Geometry::with_boxes(usual);
    let each = || geometry.cells().iter().map(|&cell| (cell, &rows[cell.row()][cell.column()]));
    let region = |(cell, json): (Cell, &Value)| match json.get("region") {
        None => Ok(Some(usual.box_of(cell))),
        Some(region) if is_none(region) => Ok(None),
        Some(region) => number(region).map(Some).map_err(|cause| format!("the region of {cell}: {cause}")),
    };
    let regions: Vec<Option<usize>> = each().map(region).collect::<Result<_, _>>()?;
    let blank = match regions.contains(&None) {
        true => with_some_regions(size, &regions)?,
        false => boxes_or_jigsaw(&geometry, Jigsaw::new(regions))?,
    };
    each().try_fold(blank, |puzzle, (cell, json)| with_cell(puzzle, cell, json))
}

/// An empty grid with boxes, if the regions are boxes of any shape, or else a jigsaw.
fn boxes_or_jigsaw(geometry: &Geometry, regions: Jigsaw) -> Result<Puzzle, String> {
    let size = geometry.size();
    let mut shapes =
        (1..size).filter(|&rows| size.is_multiple_of(rows)).flat_map(|rows| BoxShape::new(rows, size / rows));
    match shapes.find(|shape| Jigsaw::new(geometry.cells().iter().map(|&cell| shape.box_of(cell))) == regions)
    {
        Some(shape) => Ok(Puzzle::new(Geometry::with_boxes(shape))),
        None => add(Puzzle::new(geometry.clone()), regions),
    }
}

/// An empty grid in which some cells are in no region. A region that is short of cells only forbids repeats.
fn with_some_regions(size: usize, labels: &[Option<usize>]) -> Result<Puzzle, String> {
    let lines = Geometry::latin_square(size).map_err(|error| error.to_string())?;
    let mut regions = BTreeMap::<usize, Vec<Cell>>::new();
    for (&cell, label) in lines.cells().iter().zip(labels) {
        label.iter().for_each(|&label| regions.entry(label).or_default().push(cell));
    }
    if let Some(cells) = regions.values().find(|cells| cells.len() > size) {
        return Err(format!("the region of {} has {} cells, expected {size}", cells[0], cells.len()));
    }
    let (whole, short): (Vec<_>, Vec<_>) = regions.into_values().partition(|cells| cells.len() == size);
    let geometry = lines.with_houses(HouseKind::Region, whole).map_err(|error| error.to_string())?;
    short.into_iter().try_fold(Puzzle::new(geometry), |puzzle, cells| add(puzzle, ExtraRegion::new(cells)))
}

fn with_cell(mut puzzle: Puzzle, cell: Cell, json: &Value) -> Result<Puzzle, String> {
    let size = puzzle.geometry().size();
    let digit = |json: &Value| {
        let digit = number(json).ok().and_then(Digit::new).filter(|digit| digit.index() < size);
        digit.ok_or_else(|| format!("{} in {cell} is no digit from 1 to {size}", shown(json)))
    };
    if is_clue(json) {
        puzzle.set_clue(cell, Some(digit(&json["value"])?));
    }
    if !is_empty(&json["givenPencilMarks"]) {
        let marks = items(&json["givenPencilMarks"], "digits")?.iter().map(digit);
        puzzle.restrict(cell, marks.collect::<Result<DigitSet, _>>()?);
    }
    // Older versions of f-puzzles kept these constraints in their cells.
    for key in ["parity", "extreme"].into_iter().filter(|&key| !is_empty(&json[key])) {
        puzzle = match json[key].as_str().map(str::to_lowercase).as_deref() {
            Some("odd") => add(puzzle, Parity::Odd(cell)),
            Some("even") => add(puzzle, Parity::Even(cell)),
            Some("minimum") => add(puzzle, Fortress::Minimum(cell)),
            Some("maximum") => add(puzzle, Fortress::Maximum(cell)),
            _ => Err(format!("the {key} of {cell} cannot be {}", shown(&json[key]))),
        }?;
    }
    Ok(puzzle)
}

/// A player's digits and centre marks. Corner marks need not list all of a cell's candidates.
pub(super) fn game(json: &Value, puzzle: &Puzzle) -> Game {
    let (mut game, digit) = (Game::new(puzzle.clone()), |json| number(json).ok().and_then(Digit::new));
    for &cell in puzzle.geometry().cells() {
        let json = &json["grid"][cell.row()][cell.column()];
        game.enter(cell, digit(&json["value"]));
        game.mark(cell, entries(&json["centerPencilMarks"]).iter().flat_map(digit).collect());
    }
    game
}

/// SudokuSolver writes -1 where f-puzzles has null.
fn is_none(region: &Value) -> bool {
    region.is_null() || *region == -1
}

pub(super) fn has_null_region(json: &Value) -> bool {
    entries(&json["grid"]).iter().flat_map(entries).any(|cell| cell.get("region").is_some_and(is_none))
}

pub(super) fn is_clue(cell: &Value) -> bool {
    !is_empty(&cell["given"]) && !is_empty(&cell["value"])
}
