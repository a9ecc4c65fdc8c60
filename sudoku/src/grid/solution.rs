use std::fmt;

use super::{Alphabet, Cell, Digit, Geometry, Puzzle, Values};

/// A filled grid that solves a puzzle. It displays on one line, in that puzzle's alphabet.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Solution(Puzzle);

impl Solution {
    /// `values` has a digit for each cell of `puzzle`, in reading order.
    #[inline]
    pub(crate) fn new(puzzle: &Puzzle, values: Values) -> Self {
        debug_assert!(values.len() == puzzle.values().len() && !values.contains(&0));
        Self(Puzzle::from_parts(puzzle.alphabet().clone(), puzzle.geometry().clone(), values))
    }

    /// The solution of `puzzle` with these digits in reading order, if they fill the grid,
    /// agree with its clues and marks, repeat in no house, and obey its variants.
    pub fn verify(puzzle: &Puzzle, values: &[u8]) -> Option<Self> {
        let grid = Puzzle::from_values(puzzle.geometry().clone(), values).ok()?;
        let fits =
            |&cell: &Cell| grid.clue(cell).is_some_and(|digit| puzzle.candidates(cell).contains(digit));
        let solves = puzzle.geometry().cells().iter().all(fits) && grid.clash().is_none();
        let solution = solves.then(|| Self::new(puzzle, Values::from_slice(values)))?;
        puzzle.variants().all(|variant| variant.holds(puzzle, &solution)).then_some(solution)
    }

    /// The cells and houses.
    #[inline]
    pub fn geometry(&self) -> &Geometry {
        self.0.geometry()
    }

    /// The symbols in which it is written.
    #[inline]
    pub fn alphabet(&self) -> &Alphabet {
        self.0.alphabet()
    }

    /// The digit of each cell, in reading order.
    #[inline]
    pub fn values(&self) -> &[u8] {
        self.0.values()
    }

    /// The digit in a cell.
    ///
    /// # Panics
    ///
    /// It may panic on a cell of a grid of another size.
    #[inline]
    pub fn digit(&self, cell: Cell) -> Digit {
        self.0.clue(cell).expect("a solution has no blank")
    }

    /// The grid as a puzzle in which every cell is a clue. It has the houses, but no variants.
    #[inline]
    pub fn as_puzzle(&self) -> &Puzzle {
        &self.0
    }
}

impl From<Solution> for Puzzle {
    fn from(solution: Solution) -> Self {
        solution.0
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
