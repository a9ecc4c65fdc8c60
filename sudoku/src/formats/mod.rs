//! Puzzles as text: one reader for every form that people have, and writers for four.

mod fpuzzles;
mod packed;
mod read;
mod setting;
mod sudoku_maker;
mod sudokupad;
mod terms;
mod write;

pub use read::{Field, InputFormat, Location, ReadError, ReadErrorKind, ReadOptions, Reader, Record};
pub use write::{Format, WriteError};
