//! Making puzzles that have exactly one solution.
//!
//! ```
//! use arcwise_sudoku::generate::{Generator, Symmetry};
//! use arcwise_sudoku::logic::{Explainer, Level};
//!
//! let settings = Generator::builder().seed(7).level(Level::Hard).symmetry(Symmetry::Rotate180);
//! let mut generator = settings.build()?;
//! let puzzle = generator.generate()?;
//! assert_eq!(Explainer::new().rate(&puzzle)?.level(), Level::Hard);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! An attempt fills a grid, takes clues away while one solution remains, and keeps the result if
//! it is as hard as asked. It depends on the settings and on its own number alone, and puzzles
//! come in the order of their attempts. So the threads and the clock never change a puzzle.

mod attempt;
mod builder;
mod cages;
mod crew;
mod dig;
mod fill;
mod generator;
mod goal;
mod killer;
mod pattern;
mod random;
mod regions;
mod scale;
mod symmetry;
mod thin;

pub use builder::{GeneratorBuilder, RequestError};
pub use generator::Generator;
pub use symmetry::Symmetry;
