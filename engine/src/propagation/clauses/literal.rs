use std::ops::Not;

/// The number of an atom. Literals come in pairs: `x ≥ v` and then `x < v`, or `x = v` and then `x ≠ v`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Literal(pub u32);

impl Literal {
    /// The first pair stands for no atom. This one pads a clause of two literals to three.
    pub const FALSE: Self = Self(1);

    /// The even literal of a pair.
    #[inline]
    pub fn of_pair(pair: usize) -> Self {
        Self(2 * pair as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn pair(self) -> usize {
        (self.0 >> 1) as usize
    }

    #[inline]
    pub fn is_even(self) -> bool {
        self.0 & 1 == 0
    }

    /// This literal on side 0, and its opposite on side 1.
    #[inline]
    pub fn on_side(self, side: usize) -> Self {
        Self(self.0 ^ side as u32)
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
