//! The JSON of f-puzzles, and the links of f-puzzles and SudokuPad that carry it.
//!
//! These are plain functions of a text. An error names its place within the puzzle (`arrow 2: …`), and the
//! caller adds the place in the file.

mod cells;
mod constraints;
mod drawings;
mod entry;
pub(super) mod link;
mod notes;
mod read;
mod write;

pub(super) use read::{is_fpuzzles, read};
pub(super) use write::json;
