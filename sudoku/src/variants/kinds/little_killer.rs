use serde_json::json;

use super::shared::*;

/// The digits along a diagonal add up to the clue outside the grid. They may repeat.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LittleKiller {
    pub(crate) cells: Vec<Cell>,
    pub(crate) total: u32,
}

impl LittleKiller {
    /// The diagonal's cells, starting beside the clue.
    pub fn new(cells: impl IntoIterator<Item = Cell>, total: u32) -> Self {
        Self { cells: cells.into_iter().collect(), total }
    }

    /// Its cells, from the clue on.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The clue.
    pub fn total(&self) -> u32 {
        self.total
    }

    /// The step down and across in which the clue points. Across a corner, it comes from above or below.
    pub(crate) fn heading(&self) -> [i8; 2] {
        let first = self.cells[0];
        let sign = |is_positive| if is_positive { 1 } else { -1 };
        match self.cells.get(1) {
            Some(next) => [sign(next.row() > first.row()), sign(next.column() > first.column())],
            None => [sign(first.row() == 0), sign(first.column() > 0)],
        }
    }
}

/// The diagonal that a term names by its first cell. Which way it runs depends on the side.
fn diagonal(geometry: &Geometry, first: Cell) -> Option<Vec<Cell>> {
    let (last_row, last_column) = (geometry.rows() - 1, geometry.columns() - 1);
    let step = match (first.row(), first.column()) {
        (row, 0) if row < last_row => (1, 1),
        (0, _) => (1, -1),
        (row, column) if column == last_column && row < last_row => (-1, -1),
        (row, column) if row == last_row && (1..last_column).contains(&column) => (-1, 1),
        _ => return None,
    };
    Some(std::iter::successors(Some(first), |&cell| moved(geometry, cell, step)).collect())
}

impl Variant for LittleKiller {
    fn name(&self) -> &'static str {
        "little-killer"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        self.cells.first().ok_or_else(|| VariantError::new("a little killer needs a cell"))?;
        check_cells(geometry, &self.cells)
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        total(solution, &self.cells) == i64::from(self.total)
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let (first, total) = (self.cells[0], self.total);
        parts.sum(&self.cells, total.into(), format_args!("The diagonal from {first} adds up to {total}"));
    }

    fn draw(&self, sketch: &mut Sketch) {
        let ([x, y], [down, across]) = (Sketch::center(&self.cells[..1]), self.heading().map(f32::from));
        let back = |steps: f32| [x - across * steps, y - down * steps];
        sketch.text(back(1.02), 0.4, self.total);
        sketch.arrow([back(0.8), back(0.56)], 0);
        sketch.note("A number with an arrow outside is the sum of that diagonal");
    }

    fn save(&self, form: &mut Form<'_>) {
        let backwards: Vec<_> = self.cells.iter().rev().copied().collect();
        let is_named = |cells: &&Vec<Cell>| {
            cells.len() > 1 && diagonal(form.geometry(), cells[0]).as_ref() == Some(cells)
        };
        match [&self.cells, &backwards].into_iter().find(is_named) {
            Some(cells) => form.term("LittleKiller", &[&self.total], &cells[..1]),
            None => form.term("Sum", &[&self.total], &self.cells),
        }
        let (first, [down, across]) = (self.cells[0], self.heading());
        let cell = format!("R{}C{}", first.row() as i8 + 1 - down, first.column() as i8 + 1 - across);
        let direction = [if down > 0 { "D" } else { "U" }, if across > 0 { "R" } else { "L" }].concat();
        let (cells, value) = (Form::names(&self.cells), self.total.to_string());
        form.entry(
            "littlekillersum",
            json!({ "cell": cell, "cells": cells, "direction": direction, "value": value }),
        );
    }
}

pub(super) const TERMS: Terms = &[("LittleKiller", |term, puzzle| {
    let (total, first) = (term.value()?, term.cell()?);
    let cells = diagonal(puzzle.geometry(), first)
        .ok_or_else(|| VariantError::new(format!("no diagonal starts at {first}")))?;
    puzzle.with_variant(LittleKiller::new(cells, total))
})];
