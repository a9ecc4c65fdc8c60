//! How a variant states itself to the solver and to hints.

use std::fmt::{self, Display};

use arcwise::constraints::{AllDifferent, Binary, DistinctSum, NotEqual};
use arcwise::{IntVar, LinearExpr, Model};

use super::implied;
use crate::grid::{Cell, Geometry, Puzzle};

/// Constraints on a few cells, which a player would consider together.
pub(crate) struct Part<'a> {
    pub(crate) cells: &'a [Cell],
    pub(crate) words: &'a dyn Display,
    /// Posts them on a variable for each of the cells.
    pub(crate) post: &'a dyn Fn(&mut Model, &[IntVar]),
    /// Whether it follows from the other parts and the houses.
    pub(crate) is_implied: bool,
    /// The sum of the cells, if it states that.
    pub(crate) total: Option<i64>,
}

/// Takes a [`Variant`](super::Variant)'s constraints, a few cells at a time.
///
/// The solver posts all parts in one model. A hint looks at one part alone, and quotes its `words`:
/// a sentence without the full stop, such as `Digits rise along a thermometer`.
pub struct Parts<'a> {
    puzzle: &'a Puzzle,
    take: &'a mut dyn FnMut(Part<'_>),
    /// The groups of cells whose total is known.
    pub(super) sums: Vec<(Vec<Cell>, i64)>,
    is_implied: bool,
}

impl<'a> Parts<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, take: &'a mut dyn FnMut(Part<'_>)) -> Self {
        Self { puzzle, take, sums: Vec::new(), is_implied: false }
    }

    /// The puzzle, for its other variants.
    pub fn puzzle(&self) -> &'a Puzzle {
        self.puzzle
    }

    /// The cells and houses.
    pub fn geometry(&self) -> &'a Geometry {
        self.puzzle.geometry()
    }

    /// Any constraints. `post` gets a variable for each of `cells`, whose value is the [number](Geometry::number)
    /// of its digit, and may make more.
    pub fn add(&mut self, cells: &[Cell], words: impl Display, post: impl Fn(&mut Model, &[IntVar])) {
        (self.take)(Part { cells, words: &words, post: &post, is_implied: self.is_implied, total: None });
    }

    /// The digits of two cells pass a test.
    pub fn pair(&mut self, cells: [Cell; 2], words: impl Display, holds: impl Fn(i64, i64) -> bool) {
        self.add(&cells, words, |model, vars| model.post(Binary::new(vars[0], vars[1], &holds)));
    }

    /// As [`pair`](Self::pair), and it knows that the two differ if they see each other.
    pub(super) fn neighbours(
        &mut self,
        cells: [Cell; 2],
        words: impl Display,
        holds: impl Fn(i64, i64) -> bool,
    ) {
        let differ = self.all_see(&cells);
        self.pair(cells, words, |a, b| (a != b || !differ) && holds(a, b));
    }

    /// No digit repeats in `cells`.
    pub fn distinct(&mut self, cells: &[Cell], words: impl Display) {
        self.add(cells, words, |model, vars| match *vars {
            [a, b] => model.post(NotEqual::new(a, b)),
            _ => model.post(AllDifferent::new(vars)),
        });
    }

    /// The digits add up to `total`. What such sums leave of each house is inferred too.
    pub fn sum(&mut self, cells: &[Cell], total: i64, words: impl Display) {
        if self.all_see(cells) {
            return self.distinct_sum(cells, total, words);
        }
        self.add_sum(cells, total, words, &|model, vars| model.post(LinearExpr::sum(vars).eq(total)));
    }

    /// As [`sum`](Self::sum), and no digit repeats.
    pub fn distinct_sum(&mut self, cells: &[Cell], total: i64, words: impl Display) {
        self.add_sum(cells, total, words, &|model, vars| model.post(DistinctSum::new(vars, total)));
    }

    fn add_sum(
        &mut self,
        cells: &[Cell],
        total: i64,
        words: impl Display,
        post: &dyn Fn(&mut Model, &[IntVar]),
    ) {
        self.sums.push((cells.to_vec(), total));
        (self.take)(Part { cells, words: &words, post, is_implied: self.is_implied, total: Some(total) });
    }

    /// Whether the grid makes all of `cells` differ.
    pub(crate) fn all_see(&self, cells: &[Cell]) -> bool {
        let geometry = self.geometry();
        cells.iter().all(|&cell| geometry.has(cell))
            && cells.iter().enumerate().all(|(i, &a)| cells[..i].iter().all(|&b| geometry.sees(a, b)))
    }
}

impl fmt::Debug for Parts<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Parts").finish_non_exhaustive()
    }
}

/// Shows `take` every part of a puzzle's variants under its variant's name, and then perhaps the `implied` ones.
pub(crate) fn for_each_part(puzzle: &Puzzle, implied: bool, mut take: impl FnMut(&'static str, Part<'_>)) {
    let mut sums = Vec::new();
    for variant in puzzle.variants() {
        let mut named = |part: Part<'_>| take(variant.name(), part);
        let mut parts = Parts::new(puzzle, &mut named);
        variant.post(&mut parts);
        sums.append(&mut parts.sums);
    }
    if implied && !sums.is_empty() {
        let mut named = |part: Part<'_>| take(implied::NAME, part);
        implied::post(sums, &mut Parts { is_implied: true, ..Parts::new(puzzle, &mut named) });
    }
}
