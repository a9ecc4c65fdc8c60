//! The JSON of f-puzzles: a grid of cells, and a key per kind of constraint.

use std::borrow::Cow;

use serde_json::Value;

use super::constraints::{Kind, add, kind};
use super::entry::{Entry, is_empty, items, number, quoted, shown};
use crate::grid::{BoxShape, Cell, Digit, DigitSet, Geometry, Puzzle};
use crate::prose::list;
use crate::variants::Jigsaw;

const NO_RULES: [&str; 9] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
];
const DRAWINGS: [&str; 5] = ["line", "cage", "circle", "rectangle", "text"];
/// The most cells that the constraints may list between them, for each cell of the grid.
const MAX_MENTIONS: usize = 32;

/// A puzzle, and what the user should know of it.
pub(crate) struct Reading {
    pub(crate) puzzle: Puzzle,
    pub(crate) warning: Option<String>,
}

/// Whether an object has a grid of cells that are objects, or any constraint that would be lost otherwise.
/// Each member is its name and the JSON text of its value.
pub(crate) fn is_fpuzzles<'a>(members: impl Iterator<Item = (Cow<'a, str>, &'a str)> + Clone) -> bool {
    let is_sized = members.clone().any(|(key, _)| key == "size");
    members.into_iter().any(|(key, value)| {
        let opening: String = value.chars().filter(|symbol| !symbol.is_whitespace()).take(4).collect();
        key == "grid" && opening.starts_with("[[{") && is_sized
            || kind(&key).is_some() && (opening.starts_with("[{") || opening == "true")
    })
}

/// Reads the text of a JSON object.
pub(crate) fn read(text: &str) -> Result<Reading, String> {
    let json: Value =
        serde_json::from_str(text).map_err(|error| format!("invalid f-puzzles JSON: {error}"))?;
    let members = json.as_object().ok_or("expected an f-puzzles object")?;
    let rules = || {
        let is_rule = |key: &str| !NO_RULES.contains(&key) && !DRAWINGS.contains(&key);
        members.iter().filter(move |(key, value)| is_rule(key) && !is_empty(value))
    };
    let unknown: Vec<_> =
        rules().filter(|(key, _)| kind(key).is_none()).map(|(key, _)| quoted(key)).take(10).collect();
    if !unknown.is_empty() {
        return Err(format!(
            "unknown constraint {}: ignoring it would give a wrong answer",
            list(unknown, "and")
        ));
    }
    let mut puzzle = grid(&json)?;
    let geometry = &puzzle.geometry().clone();
    let most = MAX_MENTIONS * geometry.cells().len();
    if rules().map(|(_, value)| leaves(value)).sum::<usize>() > most {
        return Err(format!("the constraints list more than {most} cells and numbers"));
    }
    for (key, value) in rules() {
        puzzle = match kind(key) {
            Some(Kind::Switch(read)) if *value == true => {
                read(puzzle).map_err(|cause| format!("{key}: {cause}"))?
            }
            Some(Kind::List(read)) if value.is_array() => {
                (1..).zip(items(value, "entries")?).try_fold(puzzle, |puzzle, (place, json)| {
                    read(puzzle, Entry { json, geometry }).map_err(|cause| format!("{key} {place}: {cause}"))
                })?
            }
            _ => return Err(format!("{key} cannot be {}", shown(value))),
        };
    }
    Ok(Reading { puzzle, warning: warning(&json) })
}

fn leaves(json: &Value) -> usize {
    match json {
        Value::Array(items) => items.iter().map(leaves).sum::<usize>().max(1),
        Value::Object(members) => members.values().map(leaves).sum(),
        _ => 1,
    }
}

/// Names what may hold a rule that is not enforced. A drawing that only shows a constraint is marked so.
fn warning(json: &Value) -> Option<String> {
    let is_free =
        |drawing: &Value| is_empty(&drawing["fromConstraint"]) && is_empty(&drawing["isNewConstraint"]);
    let is_drawn = |key: &&str| json[key].as_array().is_some_and(|drawings| drawings.iter().any(is_free));
    let drawn = list(DRAWINGS.into_iter().filter(is_drawn), "and");
    let prose = (!is_empty(&json["ruleset"])).then(|| "the prose".to_owned());
    let places =
        list(prose.into_iter().chain((!drawn.is_empty()).then(|| format!("the drawings ({drawn})"))), "or");
    (!places.is_empty()).then(|| format!("any rule that stands only in {places} is not enforced"))
}

fn grid(json: &Value) -> Result<Puzzle, String> {
    let size: usize = number(&json["size"]).map_err(|cause| format!("size: {cause}"))?;
    let usual = BoxShape::for_size(size).map_err(|error| error.to_string())?;
    let rows =
        items(&json["grid"], "rows")?.iter().map(|row| items(row, "cells")).collect::<Result<Vec<_>, _>>()?;
    if rows.len() != size || rows.iter().any(|row| row.len() != size || !row.iter().all(Value::is_object)) {
        return Err(format!("expected a grid of {size} rows of {size} objects"));
    }
    let geometry = Geometry::with_boxes(usual);
    let each = || geometry.cells().iter().map(|&cell| (cell, &rows[cell.row()][cell.column()]));
    let region = |(cell, json): (Cell, &Value)| match &json["region"] {
        Value::Null => Ok(usual.box_of(cell)),
        region => number(region).map_err(|cause| format!("the region of {cell}: {cause}")),
    };
    let mut puzzle =
        with_regions(&geometry, Jigsaw::new(each().map(region).collect::<Result<Vec<_>, _>>()?))?;
    for (cell, json) in each() {
        let digit = |json: &Value| {
            let digit = number(json).ok().and_then(Digit::new).filter(|digit| digit.index() < size);
            digit.ok_or_else(|| format!("{} in {cell} is no digit from 1 to {size}", shown(json)))
        };
        if !is_empty(&json["given"]) && !is_empty(&json["value"]) {
            puzzle.set_clue(cell, Some(digit(&json["value"])?));
        }
        if !is_empty(&json["givenPencilMarks"]) {
            let marks = items(&json["givenPencilMarks"], "digits")?.iter().map(digit);
            puzzle.restrict(cell, marks.collect::<Result<DigitSet, _>>()?);
        }
    }
    Ok(puzzle)
}

/// An empty grid with boxes, if the regions are boxes of any shape, or else a jigsaw.
fn with_regions(geometry: &Geometry, regions: Jigsaw) -> Result<Puzzle, String> {
    let size = geometry.size();
    let mut shapes =
        (1..size).filter(|&rows| size.is_multiple_of(rows)).flat_map(|rows| BoxShape::new(rows, size / rows));
    match shapes.find(|shape| Jigsaw::new(geometry.cells().iter().map(|&cell| shape.box_of(cell))) == regions)
    {
        Some(shape) => Ok(Puzzle::new(Geometry::with_boxes(shape))),
        None => add(Puzzle::new(geometry.clone()), regions),
    }
}
