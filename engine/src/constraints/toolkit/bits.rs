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

/// The positions of the set bits of several words, in ascending order.
#[inline]
pub fn all_ones(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(at, &word)| ones(word).map(move |bit| 64 * at + bit))
}

#[inline]
pub fn has(words: &[u64], place: usize) -> bool {
    words[place / 64] & flag(place) != 0
}

#[inline]
pub fn insert(words: &mut [u64], place: usize) {
    words[place / 64] |= flag(place);
}

/// The words of a set that are not 0, each after its position.
pub type SparseWords = Vec<(u32, u64)>;

/// For each of `count` keys, the set of the places at which `keys` has it.
pub fn places_by_key(count: usize, keys: impl Iterator<Item = Option<usize>>) -> Vec<SparseWords> {
    let mut sets = vec![SparseWords::new(); count];
    for (place, key) in keys.enumerate().filter_map(|(place, key)| Some((place, key?))) {
        match sets[key].last_mut() {
            Some((at, word)) if *at as usize == place / 64 => *word |= flag(place),
            _ => sets[key].push(((place / 64) as u32, flag(place))),
        }
    }
    sets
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

    pub fn of(setup: &mut Setup<'_>, words: &[u64]) -> Self {
        Self(words.iter().map(|&word| setup.trailed(word)).collect())
    }

    #[inline]
    pub fn words(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn word(&self, domains: &Domains, at: usize) -> u64 {
        domains.get(self.0[at])
    }

    #[inline]
    pub fn set_word(&self, domains: &mut Domains, at: usize, word: u64) {
        domains.set(self.0[at], word);
    }

    #[inline]
    pub fn load(&self, domains: &Domains, words: &mut [u64]) {
        self.0.iter().zip(words).for_each(|(&cell, word)| *word = domains.get(cell));
    }

    /// Takes `words` for the set. True if that changed it.
    #[inline]
    pub fn store(&self, domains: &mut Domains, words: &[u64]) -> bool {
        let mut changed = false;
        for (&cell, &word) in self.0.iter().zip(words) {
            if domains.get(cell) != word {
                domains.set(cell, word);
                changed = true;
            }
        }
        changed
    }

    #[inline]
    pub fn contains(&self, domains: &Domains, place: usize) -> bool {
        self.word(domains, place / 64) & flag(place) != 0
    }

    /// The first member from `from` on.
    #[inline]
    pub fn next(&self, domains: &Domains, from: usize) -> Option<usize> {
        (from / 64..self.words()).find_map(|at| {
            let wanted = if at == from / 64 { u64::MAX << (from % 64) } else { u64::MAX };
            Some(64 * at + ones(self.word(domains, at) & wanted).next()?)
        })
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
