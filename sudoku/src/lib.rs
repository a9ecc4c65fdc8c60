//! Solves, explains, rates, generates and draws Sudoku from 4×4 to 36×36, with variants.
//!
//! ```
//! use arcwise_sudoku::logic::{Explainer, Level};
//! use arcwise_sudoku::{Answer, Format, Puzzle, Solver};
//!
//! let puzzle: Puzzle =
//!     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! match Solver::new().solve(&puzzle)? {
//!     Answer::Unique(solution) => print!("{}", Format::Grid.text(solution.as_puzzle())?),
//!     Answer::Multiple(_) => println!("several solutions"),
//!     Answer::Impossible => println!("no solution"),
//! }
//! assert_eq!(Explainer::new().rate(&puzzle)?.level(), Level::Easy);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | build, read or write a puzzle | [`Puzzle`], [`Geometry`], [`Layout`], [`Reader`], [`Format`] |
//! | solve or count | [`Solver`]; for many puzzles, [`Solver::search_batch`] |
//! | get hints, whole paths and ratings | [`logic::Explainer`]; in the middle of play, [`Game`] |
//! | find what is wrong with a puzzle | [`Solver::slips`], [`Solver::contradiction`] |
//! | sort a collection | [`Puzzle::canonical`], [`Solver::minimize`], [`Solver::for_each_neighbour`] |
//! | make puzzles | [`generate::Generator`] |
//! | draw | [`draw`] |
//! | add cages, lines or a rule of your own | [`variants`] |
//! | add a solving technique | [`rules::Technique`] |
//! | put a grid in a larger model | [`model`], and the engine, which is re-exported as [`arcwise`] |
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `cli` (default) | The `sudoku` command, `pdf` and `png`. A library needs `default-features = false`. |
//! | `pdf` | Booklets, in [`draw`] |
//! | `png` | Pictures as PNG |
//! | `web-time` | JavaScript's clock on `wasm32-unknown-unknown`, so that time limits work there |
//! | `web-text` | There, the browser's text decoders in place of our own tables, for a smaller module |
//!
//! # Clocks and threads
//!
//! The library reads the clock only for [`SolverBuilder::timeout`], [`SolverBuilder::profile`], [`Solver::measure`] and
//! [`generate::Generator::generate_within`], and starts threads only for
//! [`SolverBuilder::threads`] and [`generate::GeneratorBuilder::threads`]. Without those it runs where there is neither, as on
//! `wasm32-unknown-unknown`.

// The command names the library as any other user does.
#[cfg(feature = "cli")]
extern crate self as arcwise_sudoku;

mod canonical;
mod clock;
// It is here so that the Python package can carry it too, and is no part of the API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod command;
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
mod simd;
mod solver;
mod unicode;
pub mod variants;

pub use arcwise::{self, Cancel};
pub use canonical::CanonicalError;
pub use formats::{
    Field, Format, InputFormat, Location, ReadError, ReadErrorKind, ReadOptions, Reader, Record, WriteError,
};
pub use grid::{
    Alphabet, BoxShape, Cell, Clash, Digit, DigitSet, Digits, Game, Geometry, GridError, House, HouseKind,
    Layout, Puzzle, Solution,
};
pub use named::UnknownName;
pub use simd::Simd;
pub use solver::{
    Answer, ClashingRule, Contradiction, Count, Order, Outcome, Progress, SetupError, Slip, SolveError,
    Solver, SolverBuilder, Statistics, Strategy, Task,
};
