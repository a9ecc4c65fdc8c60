//! Games saved by GNOME Sudoku. `cells` lists those with a digit or earmarks, and a clue is `fixed`.

use super::tree::{Kind, Value};
use crate::formats::read::record::{Fault, Parsed};
use crate::grid::{Cell, Digit, Game, Geometry, Puzzle};

fn items<'v, 'a>(object: &'v Value<'a>, name: &str) -> Option<&'v [Value<'a>]> {
    match object.member(name)?.kind() {
        Kind::List(items) => Some(items),
        _ => None,
    }
}

pub(super) fn recognises(object: &Value<'_>) -> bool {
    items(object, "cells").is_some_and(|cells| match cells.first() {
        Some(cell) => matches!(cell.kind(), Kind::Object) && cell.member("position").is_some(),
        None => object.member("time_elapsed").is_some(),
    })
}

pub(super) fn read(object: &Value<'_>) -> Result<Parsed, Fault> {
    let mut puzzle = Puzzle::new(Geometry::classic());
    for json in items(object, "cells").unwrap_or_default() {
        let fault = |cause: String| Fault::new(json.token.offset, cause);
        let (cell, value, is_fixed) = saved_cell(json, puzzle.geometry()).ok_or_else(|| {
            fault(
                "a saved cell needs a `position` from [0, 0] to [8, 8], a `value` up to 9, and `fixed`"
                    .into(),
            )
        })?;
        if is_fixed && puzzle.clue(cell).is_some() {
            return Err(fault(format!("a second clue for {cell}")));
        } else if is_fixed {
            puzzle.set_clue(cell, Digit::new(value));
        }
    }
    let mut game = Game::new(puzzle.clone());
    for json in items(object, "cells").unwrap_or_default() {
        let Some((cell, value, _)) = saved_cell(json, puzzle.geometry()) else { continue };
        let marks = items(json, "earmarks").unwrap_or_default().iter();
        game.enter(cell, Digit::new(value));
        game.mark(cell, marks.flat_map(|mark| Digit::new(mark.token.text.parse().ok()?)).collect());
    }
    Ok(Parsed::from(puzzle).played(Some(game)))
}

fn saved_cell(json: &Value<'_>, geometry: &Geometry) -> Option<(Cell, u8, bool)> {
    let number = |json: &Value<'_>| json.cell()?.text.parse::<u8>().ok().filter(|&number| number <= 9);
    let [row, column] = items(json, "position")? else { return None };
    let cell = geometry.cell(number(row)?.into(), number(column)?.into())?;
    Some((cell, number(json.member("value")?)?, json.member("fixed")?.token.text.parse().ok()?))
}
