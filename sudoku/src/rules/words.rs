use super::Places;
use crate::grid::{Alphabet, Cell, Digit, DigitSet, Geometry, Puzzle};
use crate::prose::list;

/// Names digits, cells and houses as one puzzle's player reads them. See [`Proof::say`](super::Proof::say).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Words {
    geometry: Geometry,
    alphabet: Alphabet,
}

impl Words {
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        Self { geometry: puzzle.geometry().clone(), alphabet: puzzle.alphabet().clone() }
    }

    pub(crate) fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// A digit, in the puzzle's symbols.
    pub fn digit(&self, digit: Digit) -> String {
        self.alphabet.symbol(digit).to_string()
    }

    /// `1, 2 and 3`.
    pub fn digits(&self, digits: DigitSet) -> String {
        list(digits.iter().map(|digit| self.digit(digit)), "and")
    }

    /// `1, 2 or 3`.
    pub fn any_digit(&self, digits: DigitSet) -> String {
        list(digits.iter().map(|digit| self.digit(digit)), "or")
    }

    /// `r1c1, r1c2 and r1c3`.
    pub fn cells(&self, cells: impl IntoIterator<Item = Cell>) -> String {
        list(cells, "and")
    }

    /// `r1c1, r1c2 or r1c3`.
    pub fn any_cell(&self, cells: impl IntoIterator<Item = Cell>) -> String {
        list(cells, "or")
    }

    /// Some places of a house, as [`cells`](Self::cells).
    pub fn places(&self, house: usize, places: Places) -> String {
        self.cells(places.iter().map(|place| self.geometry.houses()[house].cells()[place]))
    }

    /// `row 3`.
    pub fn house(&self, house: usize) -> String {
        self.geometry.houses()[house].to_string()
    }

    /// Parallel lines, such as `rows 1, 4 and 7`.
    pub(crate) fn lines(&self, lines: impl Iterator<Item = usize> + Clone) -> String {
        let mut lines = lines.map(|line| &self.geometry.houses()[line]);
        let numbers = list(lines.clone().map(|line| line.number()), "and");
        lines.next().map(|first| format!("{}s {numbers}", first.kind())).unwrap_or_default()
    }
}
