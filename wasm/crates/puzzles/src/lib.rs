//! Sudoku for JavaScript. Puzzles cross as text, and all else as JSON.

mod files;
mod generate;
mod json;
mod logic;
mod search;
mod watch;
