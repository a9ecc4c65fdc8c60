//! Cells become a puzzle, whichever format they came from.

mod candidates;
mod classic;
mod grid;
mod looks;
mod samurai;
mod string;
mod symbols;

pub(super) use classic::{classic, is_classic};
pub(super) use grid::{MAX_TOKENS, from_cells, from_rows, wrong_count};
pub(super) use looks::{is_ascending, is_oversized_row, looks_like_cells, looks_like_puzzle, repeats_a_clue};
pub(super) use string::from_string;
