//! The fields of one object in f-puzzles JSON.

use serde_json::Value;

use crate::grid::{Cell, Geometry};
pub(super) use crate::prose::quoted;
use crate::variants::Margin;

#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub(super) json: &'a Value,
    pub(super) geometry: &'a Geometry,
    /// Whether any cell is in no region.
    pub(super) has_null_region: bool,
}

/// Fog hides clues from a player, and changes no solution.
pub(super) const FOG: [&str; 3] = ["fogofwar", "foglight", "triggereffect"];

pub(super) fn is_fog(name: &Value) -> bool {
    FOG.iter().any(|fog| name == fog)
}

/// Whether a value says nothing, as f-puzzles writes what is switched off.
pub(super) fn is_empty(json: &Value) -> bool {
    match json {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(members) => members.is_empty(),
        _ => false,
    }
}

pub(super) fn shown(json: &Value) -> String {
    json.as_str().map_or_else(|| quoted(&json.to_string()), quoted)
}

pub(super) fn items<'a>(json: &'a Value, what: &str) -> Result<&'a [Value], String> {
    json.as_array()
        .map(Vec::as_slice)
        .ok_or_else(|| format!("expected a list of {what}, found {}", shown(json)))
}

/// The items of a list, and none of anything else.
pub(super) fn entries(json: &Value) -> &[Value] {
    json.as_array().map_or(&[], Vec::as_slice)
}

/// Adds to an object's list, which need not exist yet.
pub(super) fn push(object: &mut Value, key: &str, entry: Value) {
    match object[key].as_array_mut() {
        Some(entries) => entries.push(entry),
        None => object[key] = vec![entry].into(),
    }
}

/// A whole number, perhaps in quotes or with a decimal point.
pub(super) fn number<N: TryFrom<u64>>(json: &Value) -> Result<N, String> {
    let number = json.as_f64().or_else(|| json.as_str()?.trim().parse().ok());
    number
        .filter(|number| number.fract() == 0.0 && (0.0..=f64::from(u32::MAX)).contains(number))
        .and_then(|whole| (whole as u64).try_into().ok())
        .ok_or_else(|| format!("{} is no number that fits here", shown(json)))
}

impl Entry<'_> {
    /// The number in `value`, unless that is left out.
    pub(super) fn value<N: TryFrom<u64>>(self) -> Result<Option<N>, String> {
        Some(&self.json["value"]).filter(|value| !is_empty(value)).map(number).transpose()
    }

    pub(super) fn cell(self) -> Result<Cell, String> {
        self.parse_cell(&self.json["cell"])
    }

    pub(super) fn cells(self, key: &str) -> Result<Vec<Cell>, String> {
        self.parse_cells(&self.json[key])
    }

    pub(super) fn pair(self) -> Result<[Cell; 2], String> {
        self.cells("cells")?.try_into().map_err(|cells: Vec<_>| format!("{} cells, expected 2", cells.len()))
    }

    pub(super) fn lines(self) -> Result<Vec<Vec<Cell>>, String> {
        items(&self.json["lines"], "lines")?.iter().map(|line| self.parse_cells(line)).collect()
    }

    /// The row and column of a clue in the margin, both from 1 inside the grid.
    fn margin(self) -> Result<(usize, usize), String> {
        let place = |name: &str| {
            let (row, column) = name.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
            Some((row.parse().ok()?, column.parse().ok()?))
        };
        self.json["cell"]
            .as_str()
            .and_then(place)
            .ok_or_else(|| format!("{} is no cell", shown(&self.json["cell"])))
    }

    /// The row or column beside a clue in the margin.
    pub(super) fn side(self) -> Result<Margin, String> {
        let (row, column) = self.margin()?;
        Margin::at(self.geometry, row, column)
            .ok_or_else(|| format!("R{row}C{column} is not beside a row or a column"))
    }

    /// The cells along which a clue in the margin points.
    pub(super) fn diagonal(self) -> Result<Vec<Cell>, String> {
        let ((row, column), direction) = (self.margin()?, &self.json["direction"]);
        let (down, across) = match direction.as_str().map(str::to_uppercase).as_deref() {
            Some("UL") => (-1, -1),
            Some("UR") => (-1, 1),
            Some("DL") => (1, -1),
            Some("DR") => (1, 1),
            _ => return Err(format!("its direction is {}, expected UL, UR, DL or DR", shown(direction))),
        };
        let after = |steps: isize| {
            self.geometry.cell(
                row.checked_add_signed(steps * down - 1)?,
                column.checked_add_signed(steps * across - 1)?,
            )
        };
        match (after(0), after(1)) {
            (None, Some(_)) => Ok((1..).map_while(after).collect()),
            _ => Err(format!("R{row}C{column} does not point into the grid from outside")),
        }
    }

    fn parse_cells(self, json: &Value) -> Result<Vec<Cell>, String> {
        match items(json, "cells")? {
            cells if cells.len() > 2 * self.geometry.cells().len() => {
                Err("far more cells than the grid has".into())
            }
            cells => cells.iter().map(|cell| self.parse_cell(cell)).collect(),
        }
    }

    fn parse_cell(self, json: &Value) -> Result<Cell, String> {
        match json.as_str().map(|name| self.geometry.parse_cells(name)) {
            Some(Ok(cells)) if cells.len() == 1 => Ok(cells[0]),
            _ => Err(format!("{} is no cell of the grid", shown(json))),
        }
    }
}
