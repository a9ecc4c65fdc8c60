use smallvec::SmallVec;

use crate::{Domains, Setup, Trailed};

/// The positions of the set bits, in ascending order.
#[inline]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

/// The bit that stands for a place in an array, both as a watch's flag and within its word.
#[inline]
pub fn flag(place: usize) -> u64 {
    1 << (place % 64)
}

/// A set of places that backtracking restores. Unlike a sparse set, it keeps its order.
#[derive(Clone, Debug, Default)]
pub struct TrailedBits(SmallVec<[Trailed<u64>; 4]>);

impl TrailedBits {
    /// Every place below `len`.
    pub fn full(setup: &mut Setup<'_>, len: usize) -> Self {
        let word = |first: usize| u64::MAX >> (64 - (len - first).min(64));
        Self((0..len).step_by(64).map(|first| setup.trailed(word(first))).collect())
    }

    #[inline]
    pub fn remove(&self, domains: &mut Domains, place: usize) {
        let cell = self.0[place / 64];
        domains.set(cell, domains.get(cell) & !flag(place));
    }

    /// Visits in order the members whose [`flag`] is among `flags`. `visit` may remove the
    /// member that it is given.
    #[inline]
    pub fn try_each<E>(
        &self,
        domains: &mut Domains,
        flags: u64,
        mut visit: impl FnMut(&mut Domains, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        for (at, &cell) in self.0.iter().enumerate() {
            for bit in ones(domains.get(cell) & flags) {
                visit(domains, 64 * at + bit)?;
            }
        }
        Ok(())
    }

    /// Visits the members in order, and removes those that are not to be kept.
    #[inline]
    pub fn retain(&self, domains: &mut Domains, mut keep: impl FnMut(&Domains, usize) -> bool) {
        for (at, &cell) in self.0.iter().enumerate() {
            let word = domains.get(cell);
            let gone = ones(word).fold(0, |gone, bit| gone | u64::from(!keep(domains, 64 * at + bit)) << bit);
            if gone != 0 {
                domains.set(cell, word & !gone);
            }
        }
    }
}
