//! What a puzzle is made of: digits, cells, houses and clues.

mod alphabet;
mod box_shape;
mod cell;
mod clash;
mod digit;
mod digit_set;
mod error;
mod game;
mod geometry;
mod house;
mod layout;
mod notes;
mod puzzle;
mod solution;
mod tables;
mod word_set;

pub use alphabet::Alphabet;
pub use box_shape::BoxShape;
pub use cell::Cell;
pub use clash::Clash;
pub use digit::Digit;
pub use digit_set::{DigitSet, Digits};
pub use error::GridError;
pub use game::Game;
pub use geometry::Geometry;
pub use house::{House, HouseKind};
pub use layout::Layout;
pub(crate) use notes::Notes;
pub use puzzle::Puzzle;
pub use solution::Solution;
pub(crate) use word_set::word_set;

/// A number per cell, 0 for a blank. Inline up to 9×9, so that classic puzzles never allocate.
pub(crate) type Values = smallvec::SmallVec<[u8; 96]>;

/// The value of each of 81 bytes, in a loop of fixed length that compiles to vector instructions.
#[inline(always)]
pub(crate) fn classic_values(bytes: &[u8; 81], value: impl Fn(u8) -> u8) -> Values {
    let mut inline = [0; 96];
    for (slot, &byte) in inline.iter_mut().zip(bytes) {
        *slot = value(byte);
    }
    Values::from_buf_and_len(inline, 81)
}
