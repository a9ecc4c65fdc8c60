//! The JSON of f-puzzles: a grid of cells, and a key per kind of constraint.

use std::borrow::Cow;

use serde_json::Value;

use super::constraints::{Kind, kind};
use super::entry::{Entry, is_empty, items, quoted, shown};
use super::{cells, notes};
use crate::formats::setting::{Reading, check_length};
use crate::grid::Puzzle;
use crate::prose::list;

/// The keys of the grid. We write all but the first two: its symbols, a copy of its clues on one line, and how it was generated.
const GRID: [&str; 7] = ["size", "grid", "alphabet", "puzzle", "rating", "level", "seed"];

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
        let is_rule = |key: &str| !GRID.contains(&key) && !notes::is_note(key);
        members.iter().filter(move |(key, value)| is_rule(key) && !is_empty(value))
    };
    // With this switch, SudokuPad lets digits repeat in rows and columns.
    let freed = notes::switches(&json).filter(|&key| key == "norowcol").take(1);
    let unknown = rules().map(|(key, _)| key.as_str()).filter(|key| kind(key).is_none()).chain(freed);
    let unknown: Vec<_> = unknown.map(quoted).take(notes::MOST_NAMED).collect();
    if !unknown.is_empty() {
        return Err(format!(
            "unknown constraint {}: ignoring it would give a wrong answer",
            list(unknown, "and")
        ));
    }
    let mut puzzle = with_alphabet(cells::read(&json)?, &json)?;
    let (geometry, has_null_region) = (&puzzle.geometry().clone(), cells::has_null_region(&json));
    check_length(rules().map(|(_, value)| value), geometry)?;
    for (key, value) in rules() {
        puzzle = match kind(key) {
            Some(Kind::Switch(read)) if *value == true => {
                read(puzzle).map_err(|cause| format!("{key}: {cause}"))?
            }
            Some(Kind::List(_, read)) if value.is_array() => {
                (1..).zip(items(value, "entries")?).try_fold(puzzle, |puzzle, (place, json)| {
                    read(puzzle, Entry { json, geometry, has_null_region })
                        .map_err(|cause| format!("{key} {place}: {cause}"))
                })?
            }
            _ => return Err(format!("{key} cannot be {}", shown(value))),
        };
    }
    for key in notes::switches(&json) {
        if let Some(Kind::Switch(read)) = kind(key) {
            puzzle = read(puzzle).map_err(|cause| format!("{key}: {cause}"))?;
        }
    }
    puzzle.notes = notes::keep(&json);
    Ok(Reading { warning: notes::warning(&json, &puzzle), game: Some(cells::game(&json, &puzzle)), puzzle })
}

fn with_alphabet(puzzle: Puzzle, json: &Value) -> Result<Puzzle, String> {
    let symbols = match &json["alphabet"] {
        Value::Null => return Ok(puzzle),
        Value::String(symbols) => symbols,
        other => return Err(format!("alphabet cannot be {}", shown(other))),
    };
    let spelled = symbols.parse().and_then(|alphabet| puzzle.with_alphabet(alphabet));
    spelled.map_err(|error| format!("alphabet: {error}"))
}
