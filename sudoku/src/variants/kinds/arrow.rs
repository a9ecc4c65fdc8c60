use serde_json::json;

use super::Sum;
use super::shared::*;

/// No sum needs more digits.
const MAX_PILL: usize = 5;

/// The digits along an arrow add up to the number in its circle. They may repeat.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Arrow {
    pub(crate) circle: Vec<Cell>,
    pub(crate) shaft: Vec<Cell>,
}

impl Arrow {
    /// A `circle` of several cells is a pill, whose digits in reading order spell a decimal number.
    /// The `shaft` starts after the circle.
    pub fn new(circle: impl IntoIterator<Item = Cell>, shaft: impl IntoIterator<Item = Cell>) -> Self {
        let mut circle: Vec<_> = circle.into_iter().collect();
        circle.sort_unstable();
        Self { circle, shaft: shaft.into_iter().collect() }
    }

    /// The cells of the circle, from the highest place of its number.
    pub fn circle(&self) -> &[Cell] {
        &self.circle
    }

    /// The cells of the shaft, from the circle on.
    pub fn shaft(&self) -> &[Cell] {
        &self.shaft
    }

    /// The shaft, after the cell of the circle at which it starts.
    pub(crate) fn path(&self) -> Vec<Cell> {
        [&[self.root()], &self.shaft[..]].concat()
    }

    fn as_sum(&self) -> Sum {
        let places = self.circle.iter().rev().zip(0..).map(|(&cell, place)| (-(10_i32.pow(place)), cell));
        Sum::weighted(self.shaft.iter().map(|&cell| (1, cell)).chain(places), 0)
    }

    fn root(&self) -> Cell {
        let first = self.shaft[0];
        let distance =
            |cell: &&Cell| cell.row().abs_diff(first.row()) + cell.column().abs_diff(first.column());
        *self.circle.iter().min_by_key(distance).expect("an arrow that fits has a circle")
    }
}

impl Variant for Arrow {
    fn name(&self) -> &'static str {
        "arrow"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        if !(1..=MAX_PILL).contains(&self.circle.len()) || self.shaft.is_empty() {
            Err(VariantError::new(format!("an arrow needs a shaft, and a circle of 1 to {MAX_PILL} cells")))
        } else if self.circle.len() > 1 && *geometry.numbers().end() > 9 {
            Err(VariantError::new("a pill spells a decimal number, and so needs digits up to 9"))
        } else {
            check_cells(geometry, &self.circle)
        }
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let number = values(solution, &self.circle).iter().fold(0, |number, digit| 10 * number + digit);
        number == total(solution, &self.shaft)
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let words = format!("The digits along the arrow from {} add up to its circle", self.root());
        parts.add(&[&self.circle[..], &self.shaft].concat(), words, |model, vars| {
            let (circle, shaft) = vars.split_at(self.circle.len());
            let number = circle.iter().fold(LinearExpr::from(0), |number, &digit| number * 10 + digit);
            model.post(LinearExpr::sum(shaft).eq(number));
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.arrow(Sketch::path(&self.path()), DARK);
        ring(sketch, &self.circle);
        sketch.note("The digits along an arrow add up to the number in its circle");
    }

    fn save(&self, form: &mut Form<'_>) {
        let cells = [&self.circle[..], &self.shaft].concat();
        match self.circle.len() {
            1 => form.term("Arrow", &[], &cells),
            len @ (2 | 3) if self.circle.is_sorted() => form.term("PillArrow", &[&len], &cells),
            _ => self.as_sum().save(form),
        }
        form.entry(
            "arrow",
            json!({ "cells": Form::names(&self.circle), "lines": [Form::names(&self.path())] }),
        );
    }
}

/// A circle round one cell, or a pill round several.
pub(super) fn ring(sketch: &mut Sketch, cells: &[Cell]) {
    for (width, color) in [(0.84, DARK), (0.76, WHITE)] {
        match cells {
            [_] => sketch.disc_in(Tier::Ring, Sketch::center(cells), width / 2.0, color),
            _ => sketch.line_in(Tier::Ring, Sketch::path(cells), width, color),
        }
    }
}

fn read(term: &mut Term<'_>, mut puzzle: Puzzle, len: usize) -> Added {
    let (cells, geometry) = (term.cells()?, puzzle.geometry().clone());
    require(
        &geometry,
        (1..=3).contains(&len) && len < cells.len(),
        "it needs a circle of 1 to 3 cells, and a shaft",
    )?;
    let arrow = Arrow::new(cells[..len].to_vec(), cells[len..].to_vec());
    if len == 1 || *geometry.numbers().end() <= 9 {
        return puzzle.with_variant(arrow);
    }
    arrow.circle[1..]
        .iter()
        .for_each(|&cell| puzzle.restrict(cell, (0..=9).flat_map(|number| geometry.digit(number)).collect()));
    puzzle.with_variant(arrow.as_sum())
}

pub(super) const TERMS: Terms = &[
    ("Arrow", |term, puzzle| read(term, puzzle, 1)),
    ("PillArrow", |term, puzzle| {
        let len = term.value()?;
        read(term, puzzle, len)
    }),
];
