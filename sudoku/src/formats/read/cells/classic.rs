//! The fast path: a 9×9 grid as 81 bytes.

use crate::grid::{Alphabet, Geometry, Puzzle, classic_values};

/// Whether each byte is a digit or a blank.
#[inline]
pub(in crate::formats::read) fn is_classic(text: &[u8; 81]) -> bool {
    // No branch and no table, so that the loop compiles to vector instructions.
    let is_plain = |byte: u8| (byte.wrapping_sub(b'0') <= 9) | (byte == b'.');
    text.iter().fold(0, |faults, &byte| faults | u8::from(!is_plain(byte))) == 0
        || text.iter().all(|byte| is_plain(*byte) || b"_-*xX".contains(byte))
}

/// The puzzle in a text that [`is_classic`]. Inlined, it is built where it will be kept.
#[inline(always)]
pub(in crate::formats::read) fn classic(text: &[u8; 81]) -> Puzzle {
    let geometry = Geometry::classic();
    let value = |byte: u8| if byte.wrapping_sub(b'0') <= 9 { byte.wrapping_sub(b'0') } else { 0 };
    Puzzle::from_parts(Alphabet::FROM_ONE, geometry, classic_values(text, value))
}
