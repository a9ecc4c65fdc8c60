use crate::grid::{Cell, Digit};

/// A claim that a cell holds a digit, or that it does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Statement {
    /// The cell.
    pub cell: Cell,
    /// The digit.
    pub digit: Digit,
    /// Whether the cell is said to hold the digit.
    pub holds: bool,
}

impl Statement {
    /// `cell` holds `digit`.
    pub const fn on(cell: Cell, digit: Digit) -> Self {
        Self { cell, digit, holds: true }
    }

    /// `cell` does not hold `digit`.
    pub const fn off(cell: Cell, digit: Digit) -> Self {
        Self { cell, digit, holds: false }
    }
}

/// One inference of a chain. In a dynamic chain, several may lead to one statement together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Link {
    /// What is supposed, or was shown before.
    pub from: Statement,
    /// What follows.
    pub to: Statement,
}

impl Link {
    /// Whether it leads to a digit being placed. Strong links are drawn solid, and weak ones dashed.
    pub const fn is_strong(self) -> bool {
        self.to.holds
    }
}
