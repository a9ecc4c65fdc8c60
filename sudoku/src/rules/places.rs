use std::fmt;

use crate::grid::word_set;

/// Some cells of one house, in one word: bit `i` stands for its `i`th cell.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Places(u64);

word_set!(Places);

impl Places {
    /// The set with these bits.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// Whether `place` is in the set.
    #[inline]
    pub const fn contains(self, place: usize) -> bool {
        place < 64 && self.0 >> place & 1 == 1
    }

    /// The places, if there are exactly two.
    #[inline]
    pub fn pair(self) -> Option<[usize; 2]> {
        let mut places = self.iter();
        let pair = [places.next()?, places.next()?];
        places.next().is_none().then_some(pair)
    }

    /// The places, as rising indices into the house's cells.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        ones(self.0)
    }
}

impl fmt::Debug for Places {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// The positions of the set bits, lowest first.
#[inline]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        (bits != 0).then(|| {
            let lowest = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            lowest
        })
    })
}
