use std::collections::BTreeMap;

use serde_json::json;

use super::shared::*;

/// The digits in a circle all appear in the cells around it, as often as they are listed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Quadruple {
    pub(crate) cells: Vec<Cell>,
    pub(crate) digits: Vec<u8>,
}

impl Quadruple {
    /// The cells, usually four round a corner, and the digits that they must hold.
    pub fn new(cells: impl IntoIterator<Item = Cell>, digits: impl IntoIterator<Item = u8>) -> Self {
        Self { cells: cells.into_iter().collect(), digits: digits.into_iter().collect() }
    }

    /// The cells around it.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The digits in it.
    pub fn digits(&self) -> &[u8] {
        &self.digits
    }

    /// Each digit, with how often it is listed.
    fn counts(&self) -> BTreeMap<i64, usize> {
        let mut counts = BTreeMap::new();
        self.digits.iter().for_each(|&digit| *counts.entry(digit.into()).or_default() += 1);
        counts
    }
}

impl Variant for Quadruple {
    fn name(&self) -> &'static str {
        "quadruple"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        match self.digits.iter().find(|&&digit| geometry.digit(digit.into()).is_none()) {
            Some(digit) => Err(VariantError::new(format!("{digit} is no digit of this grid"))),
            None if self.digits.len() > self.cells.len() => Err(VariantError::new("more digits than cells")),
            None => check_cells(geometry, &self.cells),
        }
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let found = values(solution, &self.cells);
        self.counts()
            .into_iter()
            .all(|(digit, least)| found.iter().filter(|&&own| own == digit).count() >= least)
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let words =
            format!("The quadruple of {} holds {}", list(&self.cells, "and"), list(&self.digits, "and"));
        parts.add(&self.cells, words, |model, vars| {
            let range = |(digit, least)| (digit, least as i64..=vars.len() as i64);
            post_counts(model, vars, &self.counts().into_iter().map(range).collect());
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        let ([x, y], rows) = (Sketch::center(&self.cells), self.digits.chunks(2));
        sketch.badge([x, y], 0.26, WHITE);
        let top = y - 0.1 * (rows.len() as f32 - 1.0);
        for (row, digits) in rows.enumerate() {
            let text: Vec<_> = digits.iter().map(u8::to_string).collect();
            sketch.label([x, top + 0.2 * row as f32], 0.2, text.join(" "));
        }
        sketch.note("The digits in a circle on a corner all stand in the cells round it");
    }

    fn save(&self, form: &mut Form<'_>) {
        let (digits, mut cells) = (Vec::from_iter(self.digits.iter().map(u8::to_string)), self.cells.clone());
        cells.sort_unstable();
        if digits.is_empty() {
            form.no_more_terms();
        } else if square(form.geometry(), cells[0]).as_ref() == Some(&cells) {
            form.term("Quad", &[], &cells[..1]);
            form.more(&format!("~{}", digits.join("~")), &[]);
        } else {
            form.term("ContainAtLeast", &[&digits.join("_")], &self.cells);
        }
        form.entry("quadruple", json!({ "cells": Form::names(&self.cells), "values": self.digits }));
    }
}

pub(super) const TERMS: Terms = &[("Quad", |term, puzzle| {
    let first = term.cell()?;
    let cells = square(puzzle.geometry(), first)
        .ok_or_else(|| VariantError::new(format!("no square starts at {first}")))?;
    let digits: Vec<u8> = (0..term.arguments.len()).map(|_| term.value()).collect::<Result<_, _>>()?;
    puzzle.with_variant(Quadruple::new(cells, digits))
})];
