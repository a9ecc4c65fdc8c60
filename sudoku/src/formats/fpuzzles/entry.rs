//! The fields of one object in f-puzzles JSON.

use serde_json::Value;

pub(super) use crate::formats::setting::{entries, is_empty, items, number, optional, shown};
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

/// Adds to an object's list, which need not exist yet.
pub(super) fn push(object: &mut Value, key: &str, entry: Value) {
    match object[key].as_array_mut() {
        Some(entries) => entries.push(entry),
        None => object[key] = vec![entry].into(),
    }
}

impl Entry<'_> {
    /// The number in `value`, unless that is left out.
    pub(super) fn value<N: TryFrom<u64>>(self) -> Result<Option<N>, String> {
        optional(&self.json["value"])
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
