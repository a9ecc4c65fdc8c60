//! Sudoku Maker numbers cells, corners, edges and the cells round the grid, each in reading order.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::formats::setting::{items, number, shown};
use crate::grid::{Cell, Geometry};
use crate::variants::Margin;

#[derive(Clone, Copy)]
pub(super) struct Places<'a>(pub &'a Geometry);

impl Places<'_> {
    fn at(self, row: isize, column: isize) -> Option<Cell> {
        self.0.cell(row.try_into().ok()?, column.try_into().ok()?)
    }

    /// The row and the column of a number, where there are `width` to a row.
    fn split(json: &Value, width: usize) -> Result<(isize, isize), String> {
        let id = usize::from(number::<u16>(json)?);
        Ok(((id / width) as isize, (id % width) as isize))
    }

    pub fn cells(self, json: &Value) -> Result<Vec<Cell>, String> {
        let cell = |json| {
            let cell = self.0.cells().get(number::<usize>(json)?);
            cell.copied().ok_or_else(|| format!("{} is no cell of the grid", shown(json)))
        };
        items(json, "cells")?.iter().map(cell).collect()
    }

    /// From a region's number for each cell, or −1 for none.
    pub fn regions(self, json: &Value) -> Result<Vec<Vec<Cell>>, String> {
        let (labels, mut regions) = (items(json, "regions")?, BTreeMap::<u32, Vec<Cell>>::new());
        if labels.len() != self.0.cells().len() {
            return Err(format!("{} region labels, expected {}", labels.len(), self.0.cells().len()));
        }
        for (label, &cell) in labels.iter().zip(self.0.cells()).filter(|(label, _)| **label != -1) {
            regions.entry(number(label)?).or_default().push(cell);
        }
        Ok(regions.into_values().collect())
    }

    /// The cells round a corner.
    pub fn corner(self, json: &Value) -> Result<Vec<Cell>, String> {
        let (row, column) = Self::split(json, self.0.columns() + 1)?;
        let cells = [(1, 1), (1, 0), (0, 1), (0, 0)].map(|(up, left)| self.at(row - up, column - left));
        Some(Vec::from_iter(cells.into_iter().flatten()))
            .filter(|cells| !cells.is_empty())
            .ok_or_else(|| format!("{} is no corner of the grid", shown(json)))
    }

    /// The cells on either side of an edge. Each row numbers the left edges of its cells, and then the lower ones.
    pub fn edge(self, json: &Value) -> Result<[Cell; 2], String> {
        let ((row, place), width) = (Self::split(json, 2 * self.0.columns())?, self.0.columns() as isize);
        let pair = if place < width {
            self.at(row, place - 1).zip(self.at(row, place))
        } else {
            self.at(row, place - width).zip(self.at(row + 1, place - width))
        };
        pair.map(Into::into).ok_or_else(|| format!("{} is no edge between two cells", shown(json)))
    }

    pub fn margin(self, clue: &Value) -> Result<Margin, String> {
        let (row, column) = Self::split(&clue["outerCell"], self.0.columns() + 2)?;
        if clue["diagonal"].as_i64().is_some_and(|slope| slope != 0) {
            return Err("only a little killer can be read along a diagonal".into());
        }
        Margin::at(self.0, row as usize, column as usize)
            .filter(|_| self.at(row - 1, column - 1).is_none() && row as usize <= self.0.rows() + 1)
            .ok_or_else(|| format!("{} is not beside a row or a column", shown(&clue["outerCell"])))
    }

    /// The cells along which a clue points into the grid, on a diagonal that rises or falls.
    pub fn diagonal(self, clue: &Value) -> Result<Vec<Cell>, String> {
        let (row, column) = Self::split(&clue["outerCell"], self.0.columns() + 2)?;
        let down = match clue["diagonal"].as_i64() {
            Some(1) => -1,
            Some(-1) => 1,
            _ => return Err(format!("its diagonal is {}, expected 1 or -1", shown(&clue["diagonal"]))),
        };
        let after = |steps: isize| self.at(row - 1 + steps * down, column - 1 + steps);
        match [1, -1].into_iter().find(|&way| after(0).is_none() && after(way).is_some()) {
            Some(way) => Ok((1..).map_while(|steps| after(way * steps)).collect()),
            None => Err(format!("{} does not point into the grid", shown(&clue["outerCell"]))),
        }
    }
}
