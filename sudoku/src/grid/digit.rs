use std::fmt;
use std::num::NonZeroU8;

use super::Geometry;

/// What a cell holds: a number from 1 to 36, whatever symbol it is written with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(NonZeroU8);

impl Digit {
    /// The digit with this value, unless it is 0 or above 36.
    #[inline]
    pub const fn new(value: u8) -> Option<Self> {
        match NonZeroU8::new(value) {
            Some(digit) if value as usize <= Geometry::MAX_SIZE => Some(Self(digit)),
            _ => None,
        }
    }

    /// The value, from 1.
    #[inline]
    pub const fn get(self) -> u8 {
        self.0.get()
    }

    /// The value less one, for indexing.
    #[inline]
    pub const fn index(self) -> usize {
        self.get() as usize - 1
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
