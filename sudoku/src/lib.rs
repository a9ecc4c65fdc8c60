//! Sudoku on the arcwise constraint solver.

mod grid;

pub use grid::{
    Alphabet, BoxShape, Cell, Clash, Digit, DigitSet, Digits, Geometry, GridError, House,
    HouseKind, Puzzle, Solution,
};
