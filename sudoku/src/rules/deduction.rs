use super::Places;
use crate::grid::{Cell, Digit, DigitSet};

/// A fact about the board on which a deduction rests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Premise {
    /// A cell has no candidates but these.
    Cell {
        /// The cell.
        cell: Cell,
        /// The digits to which it is confined.
        digits: DigitSet,
    },
    /// In a house, some digits have no places but these.
    House {
        /// The house.
        house: usize,
        /// The digits.
        digits: DigitSet,
        /// The places to which they are confined.
        places: Places,
    },
}

/// Why a deduction holds.
///
/// The premises and the rules of Sudoku must imply it on their own, since a learning search
/// takes them as its reason. With no premise at all, it is taken to rest on the whole board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Proof {
    premises: Vec<Premise>,
    covers: Vec<usize>,
}

impl Proof {
    /// States that `cell` has no candidates but `digits`.
    pub fn cell_holds(&mut self, cell: Cell, digits: DigitSet) {
        self.premises.push(Premise::Cell { cell, digits });
    }

    /// States that in `house`, `digits` have no places but `places`.
    pub fn house_holds(&mut self, house: usize, digits: DigitSet, places: Places) {
        self.premises.push(Premise::House { house, digits, places });
    }

    /// Names a house whose ban on repeated digits makes the eliminations.
    pub fn cover(&mut self, house: usize) {
        self.covers.push(house);
    }

    /// The premises, in the order in which they were stated.
    pub fn premises(&self) -> &[Premise] {
        &self.premises
    }

    /// The houses that were named by [`cover`](Self::cover).
    pub fn covers(&self) -> &[usize] {
        &self.covers
    }

    pub(crate) fn clear(&mut self) {
        self.premises.clear();
        self.covers.clear();
    }
}

/// One step that a technique found: a placement, some eliminations, or a contradiction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deduction {
    pub(super) technique: &'static str,
    pub(super) placement: Option<(Cell, Digit)>,
    pub(super) eliminations: Vec<(Cell, Digit)>,
    pub(super) proof: Proof,
}

impl Deduction {
    /// The name of the technique.
    pub fn technique(&self) -> &'static str {
        self.technique
    }

    /// The digit that it places.
    pub fn placement(&self) -> Option<(Cell, Digit)> {
        self.placement
    }

    /// The candidates that it removes.
    pub fn eliminations(&self) -> &[(Cell, Digit)] {
        &self.eliminations
    }

    /// Whether it shows that the board has no solution.
    pub fn is_contradiction(&self) -> bool {
        self.placement.is_none() && self.eliminations.is_empty()
    }

    /// Why it holds.
    pub fn proof(&self) -> &Proof {
        &self.proof
    }
}
