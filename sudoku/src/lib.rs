//! Sudoku on the arcwise constraint solver.

mod grid;
mod kernel;

pub use grid::{
    Alphabet, BoxShape, Cell, Clash, Digit, DigitSet, Digits, Geometry, GridError, House,
    HouseKind, Puzzle, Solution,
};
pub use kernel::Simd;
