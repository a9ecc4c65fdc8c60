//! One variable's domain, and the part of it that backtracking restores.

use crate::variables::{Atom, Relation};

/// The widest span that gets a bitset. Wider domains list their gaps.
const BITSET_SPAN: u64 = 1 << 13;

/// How a domain records the values that are missing between its bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shape {
    /// One inline word.
    Word,
    /// A bitset in the arena, made when the first hole appears.
    Bitset,
    /// An ordered map of gaps, made when the first hole appears.
    Gaps,
}

impl Shape {
    pub fn for_span(span: u64) -> Self {
        match span {
            ..=64 => Self::Word,
            65..=BITSET_SPAN => Self::Bitset,
            _ => Self::Gaps,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct State {
    /// The minimum and the negated maximum: the lower bounds of `x` and of `-x`.
    pub bounds: [i64; 2],
    /// The members of a [`Shape::Word`] domain; otherwise their number.
    pub bits: u64,
}

impl State {
    #[inline]
    pub fn min(&self) -> i64 {
        self.bounds[0]
    }

    #[inline]
    pub fn max(&self) -> i64 {
        -self.bounds[1]
    }

    #[inline]
    pub fn is_fixed(&self) -> bool {
        self.bounds[0] + self.bounds[1] == 0
    }

    #[inline]
    pub fn spans(&self, value: i64) -> bool {
        self.min() <= value && value <= self.max()
    }

    /// The state of a word domain with the members `bits`, of which there is at least one.
    #[inline]
    pub fn of_word(base: i64, bits: u64) -> Self {
        let (low, high) = (bits.trailing_zeros(), 63 - bits.leading_zeros());
        Self { bounds: [base + i64::from(low), -(base + i64::from(high))], bits }
    }

    /// Whether `atom` holds for every member. `is_hole` is asked only between the bounds.
    #[inline]
    pub fn entails(&self, atom: Atom, is_hole: impl FnOnce(i64) -> bool) -> bool {
        match atom.relation() {
            Relation::Lower | Relation::Upper => self.bounds[atom.side()] >= atom.value,
            Relation::Is => self.min() == atom.value && self.is_fixed(),
            Relation::IsNot => !self.spans(atom.value) || is_hole(atom.value),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Domain {
    pub state: State,
    /// The declared minimum, which bit 0 stands for.
    pub base: i64,
    /// The level at which the trail last saved this domain.
    pub saved_at: u32,
    /// Where the holes of a wide domain are kept, once it has any.
    pub holes: Option<u32>,
    /// The declared number of values from minimum to maximum, or `u16::MAX` if it is more.
    pub span: u16,
    pub shape: Shape,
    /// Whether the domain is on the list of changes that await their wake-ups.
    pub changed: bool,
}

impl Domain {
    /// Whether it was declared with two neighbouring values.
    #[inline]
    pub fn is_boolean(&self) -> bool {
        self.span == 2 && self.shape == Shape::Word
    }

    /// Whether a word domain in `state` lacks `value`, which lies between its declared bounds.
    #[inline]
    pub fn word_lacks(&self, state: &State, value: i64) -> bool {
        state.bits >> (value - self.base) & 1 == 0
    }

    /// The bits that a word domain lacks, and none for a wider one.
    #[inline]
    pub fn missing_bits(&self) -> u64 {
        if self.shape == Shape::Word { !self.state.bits } else { 0 }
    }

    /// The members of a word domain in `state` among the 64 values from `from`.
    #[inline]
    pub fn window(&self, state: &State, from: i64) -> u64 {
        shift_down(state.bits, from.saturating_sub(self.base))
    }

    #[inline]
    pub fn size_in(&self, state: &State) -> u64 {
        if self.shape == Shape::Word { state.bits.count_ones().into() } else { state.bits }
    }

    /// A two-valued variable has three ways to say each thing. This picks the bound.
    #[inline]
    pub fn canonical(&self, atom: Atom) -> Atom {
        let is = match atom.relation() {
            Relation::Is if self.span == 2 => true,
            Relation::IsNot if self.span == 2 => false,
            _ => return atom,
        };
        let high = atom.var().at_least(self.base + 1);
        match atom.value - self.base {
            0 if is => !high,
            1 if !is => !high,
            0 | 1 => high,
            _ => atom,
        }
    }
}

/// `bits >> by` for any distance, negative ones included.
#[inline]
pub(crate) fn shift_down(bits: u64, by: i64) -> u64 {
    match by {
        0..64 => bits >> by,
        -63..0 => bits << -by,
        _ => 0,
    }
}

/// The bits of the values from `min` to `max` in a word whose bit 0 stands for `from`.
#[inline]
pub(crate) fn range_mask(from: i64, min: i64, max: i64) -> u64 {
    let (low, high) = (min.saturating_sub(from).max(0), max.saturating_sub(from).min(63));
    if low > high { 0 } else { (u64::MAX << low) & (u64::MAX >> (63 - high)) }
}
