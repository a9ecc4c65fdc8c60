//! Sets of a table's rows.

use crate::constraints::toolkit::{SparseWords, TrailedBits};
use crate::{Domains, Setup, Trailed};

/// The rows that have one value in one column.
pub(super) enum Rows {
    Dense(Box<[u64]>),
    /// For a rare value, so that a table with many values stays small.
    Sparse(Box<[(u32, u64)]>),
}

impl Rows {
    pub fn new(entries: SparseWords, words: usize) -> Self {
        if entries.is_empty() || entries.len() * 8 < words {
            return Self::Sparse(entries.into());
        }
        let mut dense = vec![0; words];
        entries.iter().for_each(|&(at, word)| dense[at as usize] = word);
        Self::Dense(dense.into())
    }

    /// The first answer of `visit` on the set's words, which may skip those not listed in `live`.
    #[inline]
    pub fn find<T>(&self, live: &[u32], mut visit: impl FnMut(usize, u64) -> Option<T>) -> Option<T> {
        match self {
            Self::Dense(words) => live.iter().find_map(|&at| visit(at as usize, words[at as usize])),
            Self::Sparse(entries) => entries.iter().find_map(|&(at, word)| visit(at as usize, word)),
        }
    }

    #[inline]
    pub fn each(&self, live: &[u32], mut visit: impl FnMut(usize, u64)) {
        self.find::<()>(live, |at, word| {
            visit(at, word);
            None
        });
    }
}

/// The rows that the domains still allow.
#[derive(Clone, Default)]
pub(super) struct LiveRows {
    pub bits: TrailedBits,
    /// The positions of the words, with the `count` that are not 0 first.
    pub order: Vec<u32>,
    count: Trailed<usize>,
    mask: Vec<u64>,
}

impl LiveRows {
    pub fn full(setup: &mut Setup<'_>, len: usize) -> Self {
        let bits = TrailedBits::full(setup, len);
        let words = bits.words();
        Self { bits, order: (0..words as u32).collect(), count: setup.trailed(words), mask: vec![0; words] }
    }

    /// The positions of the words that are not 0.
    #[inline]
    pub fn words(&self, domains: &Domains) -> &[u32] {
        &self.order[..domains.get(self.count)]
    }

    /// Keeps only the rows of `sets`, or else only the others. True if any row went.
    #[inline]
    pub fn update<'a>(
        &mut self,
        domains: &mut Domains,
        sets: impl Iterator<Item = &'a Rows>,
        keep: bool,
    ) -> bool {
        let before = domains.get(self.count);
        let (live, mask) = (&mut self.order[..before], &mut self.mask[..]);
        live.iter().for_each(|&at| mask[at as usize] = 0);
        sets.for_each(|rows| rows.each(live, |at, word| mask[at] |= word));
        let (mut count, mut changed) = (before, false);
        for position in (0..before).rev() {
            let at = live[position] as usize;
            let word = self.bits.word(domains, at);
            let kept = word & if keep { mask[at] } else { !mask[at] };
            if kept != word {
                self.bits.set_word(domains, at, kept);
                changed = true;
                if kept == 0 {
                    count -= 1;
                    live.swap(position, count);
                }
            }
        }
        if count != before {
            domains.set(self.count, count);
        }
        changed
    }

    /// The number of live rows among `rows`.
    pub fn count_of(&self, domains: &Domains, rows: &Rows) -> u64 {
        let mut count = 0;
        rows.each(self.words(domains), |at, word| {
            count += u64::from((word & self.bits.word(domains, at)).count_ones())
        });
        count
    }
}
