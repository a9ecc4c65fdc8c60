//! The terms of a sum, and the numbers that they are added in.

use std::ops::{Add, Div, Mul, Neg, Sub};

use crate::IntVar;

/// A variable with a positive weight, and its bounds before the search.
#[derive(Clone, Copy, Debug)]
pub(super) struct Term {
    pub var: IntVar,
    pub weight: i64,
    pub min: i64,
    pub max: i64,
}

impl Term {
    #[inline]
    pub fn times<N: Number>(&self, value: i64) -> N {
        N::from(self.weight) * N::from(value)
    }

    /// How many steps of the variable fit in `slack`.
    #[inline]
    pub fn steps<N: Number>(&self, slack: N) -> i64 {
        if self.weight == 1 { slack.narrow() } else { (slack / N::from(self.weight)).narrow() }
    }

    pub fn negated(&self) -> Self {
        Self { var: -self.var, weight: self.weight, min: -self.max, max: -self.min }
    }
}

/// The type in which a sum is formed.
pub(super) trait Number:
    Copy
    + Ord
    + From<i64>
    + Into<i128>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + Send
    + Sync
    + 'static
{
    const ZERO: Self;
    const FITS_A_CELL: bool;

    /// The nearest `i64`.
    fn narrow(self) -> i64;
}

impl Number for i64 {
    const ZERO: Self = 0;
    const FITS_A_CELL: bool = true;

    #[inline]
    fn narrow(self) -> i64 {
        self
    }
}

impl Number for i128 {
    const ZERO: Self = 0;
    const FITS_A_CELL: bool = false;

    #[inline]
    fn narrow(self) -> i64 {
        self.clamp(i64::MIN.into(), i64::MAX.into()) as i64
    }
}
