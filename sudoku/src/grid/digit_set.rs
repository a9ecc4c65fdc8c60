use std::fmt;
use std::iter::FusedIterator;

use super::{Digit, Geometry, word_set};

/// A set of digits in one word: bit `d - 1` stands for digit `d`.
///
/// ```
/// use arcwise_sudoku::DigitSet;
///
/// let rest = DigitSet::up_to(4) - DigitSet::from_bits(0b0101);
/// assert_eq!(rest.iter().map(|digit| digit.get()).collect::<Vec<_>>(), [2, 4]);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DigitSet(u64);

word_set!(DigitSet);

impl DigitSet {
    /// The digits from 1 to `size`, or to 36 if that is less.
    #[inline]
    pub const fn up_to(size: usize) -> Self {
        let size = if size < Geometry::MAX_SIZE { size } else { Geometry::MAX_SIZE };
        Self((1 << size) - 1)
    }

    /// The set with these bits. Those beyond digit 36 are dropped.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits & Self::up_to(Geometry::MAX_SIZE).0)
    }

    /// Whether `digit` is in the set.
    #[inline]
    pub const fn contains(self, digit: Digit) -> bool {
        self.0 >> digit.index() & 1 == 1
    }

    /// Adds a digit.
    #[inline]
    pub fn insert(&mut self, digit: Digit) {
        *self |= digit.into();
    }

    /// Takes a digit out.
    #[inline]
    pub fn remove(&mut self, digit: Digit) {
        *self -= digit.into();
    }

    /// The lowest digit.
    #[inline]
    pub const fn first(self) -> Option<Digit> {
        Digit::new(self.0.trailing_zeros() as u8 + 1)
    }

    /// The digit, if there is exactly one.
    #[inline]
    pub const fn single(self) -> Option<Digit> {
        if self.0 & self.0.wrapping_sub(1) == 0 { self.first() } else { None }
    }

    /// Whether there are exactly two digits.
    #[inline]
    pub(crate) const fn is_pair(self) -> bool {
        Self(self.0 & self.0.wrapping_sub(1)).single().is_some()
    }

    /// The digits, lowest first.
    #[inline]
    pub const fn iter(self) -> Digits {
        Digits(self)
    }
}

impl fmt::Debug for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Digit::get)).finish()
    }
}

impl From<Digit> for DigitSet {
    #[inline]
    fn from(digit: Digit) -> Self {
        Self(1 << digit.index())
    }
}

impl FromIterator<Digit> for DigitSet {
    fn from_iter<I: IntoIterator<Item = Digit>>(digits: I) -> Self {
        digits.into_iter().fold(Self::EMPTY, |set, digit| set | digit.into())
    }
}

impl IntoIterator for DigitSet {
    type Item = Digit;
    type IntoIter = Digits;

    #[inline]
    fn into_iter(self) -> Digits {
        self.iter()
    }
}

/// The digits of a [`DigitSet`], lowest first.
#[derive(Clone, Debug)]
pub struct Digits(DigitSet);

impl Iterator for Digits {
    type Item = Digit;

    #[inline]
    fn next(&mut self) -> Option<Digit> {
        let digit = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(digit)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl ExactSizeIterator for Digits {}

impl FusedIterator for Digits {}
