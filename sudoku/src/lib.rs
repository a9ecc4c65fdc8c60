//! Sudoku on the arcwise constraint solver.
//!
//! A [`Puzzle`] parses from text, or streams from a [`Reader`]; a [`Solver`] solves and counts;
//! a [`Format`] writes the result.
//!
//! ```
//! use arcwise_sudoku::{Answer, Puzzle, Solver};
//!
//! let puzzle: Puzzle =
//!     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! match Solver::new().solve(&puzzle)? {
//!     Answer::Unique(solution) => println!("{solution}"),
//!     Answer::Multiple(_) => println!("several solutions"),
//!     Answer::Impossible => println!("no solution"),
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod draw;
mod formats;
pub mod generate;
mod grid;
mod kernel;
pub mod logic;
pub mod model;
mod named;
mod prose;
pub mod rules;
mod solver;
pub mod variants;

pub use arcwise::{self, Cancel};
pub use formats::{
    Format, InputFormat, Location, ReadError, ReadErrorKind, ReadOptions, Reader, Record, WriteError,
};
pub use grid::{
    Alphabet, BoxShape, Cell, Clash, Digit, DigitSet, Digits, Geometry, GridError, House, HouseKind, Puzzle,
    Solution,
};
pub use kernel::Simd;
pub use named::UnknownName;
pub use solver::{
    Answer, Count, Order, Outcome, SetupError, SolveError, Solver, SolverBuilder, Statistics, Strategy,
};
