use serde_json::json;

use super::shared::*;

const SHADES: [u32; 6] = [0xd6e6f5, 0xf7dfc8, 0xd9efd0, 0xecd9f2, 0xf6f0bf, 0xd0eeea];

/// Two shaded areas hold the same digits in the same places.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Clones(pub(crate) [Vec<Cell>; 2]);

impl Clones {
    /// Each cell of `first` equals the one at its place in `second`.
    pub fn new(first: impl IntoIterator<Item = Cell>, second: impl IntoIterator<Item = Cell>) -> Self {
        Self([first.into_iter().collect(), second.into_iter().collect()])
    }

    /// The cells of each area.
    pub fn areas(&self) -> [&[Cell]; 2] {
        self.0.each_ref().map(Vec::as_slice)
    }
}

impl Variant for Clones {
    fn name(&self) -> &'static str {
        "clone"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        match self.0.each_ref().map(Vec::len) {
            [first, second] if first == second => Ok(geometry.clone()),
            [first, second] => {
                Err(VariantError::new(format!("one clone has {first} cells and the other {second}")))
            }
        }
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        values(solution, &self.0[0]) == values(solution, &self.0[1])
    }

    fn post(&self, parts: &mut Parts<'_>) {
        for (&a, &b) in self.0[0].iter().zip(&self.0[1]) {
            parts.pair([a, b], format_args!("The cells {a} and {b} are clones"), |a, b| a == b);
        }
    }

    fn draw(&self, sketch: &mut Sketch) {
        let (shade, letter) = (SHADES[sketch.turn("clone") % SHADES.len()], sketch.letter());
        for (area, name) in self.0.iter().zip([letter.clone(), format!("{letter}'")]) {
            Sketch::path(area).into_iter().for_each(|center| sketch.square(center, 1.0, shade));
            area.iter().for_each(|&cell| sketch.tag(cell, &name));
        }
        sketch.note(format!("{letter} and {letter}' hold the same digits in the same places"));
    }

    fn save(&self, form: &mut Form<'_>) {
        form.no_more_terms();
        self.0[0].iter().zip(&self.0[1]).for_each(|(&a, &b)| form.term("SameValues", &[&2], &[a, b]));
        form.entry(
            "clone",
            json!({ "cells": Form::names(&self.0[0]), "cloneCells": Form::names(&self.0[1]) }),
        );
    }
}
