use std::sync::Arc;

use super::{Snapshot, all_ones, blame_absent, ones};
use crate::{Conflict, DeadEnd, Domains, IntSet, IntVar};

/// Numbers some values in ascending order, so that a set of them is a few words.
///
/// Values that lie close together are numbered along with those between them, which lets a
/// domain be read and narrowed 64 slots at a time.
#[derive(Clone, Debug)]
pub enum Slots {
    Dense { base: i64, len: usize },
    Sparse(Arc<[i64]>),
}

impl Slots {
    /// Slots for `values`, which a variable could take and are few enough to list.
    pub fn new(values: &IntSet) -> Self {
        let Some((base, max)) = values.bounds() else { return Self::Dense { base: 0, len: 0 } };
        if max.abs_diff(base) < (4 * values.len()).max(64) {
            Self::Dense { base, len: (max - base) as usize + 1 }
        } else {
            Self::Sparse(values.iter().collect())
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::Dense { len, .. } => *len,
            Self::Sparse(values) => values.len(),
        }
    }

    #[inline]
    pub fn words(&self) -> usize {
        self.len().div_ceil(64)
    }

    /// The number of slots below `value`, which is its own slot if it has one.
    #[inline]
    pub fn slot(&self, value: i64) -> usize {
        match self {
            Self::Dense { base, len } => (value - base).clamp(0, *len as i64) as usize,
            Self::Sparse(values) => values.partition_point(|&other| other < value),
        }
    }

    /// The slot of `value`, if it has one.
    pub fn find(&self, value: i64) -> Option<usize> {
        Some(self.slot(value)).filter(|&slot| slot < self.len() && self.value(slot) == value)
    }

    #[inline]
    pub fn value(&self, slot: usize) -> i64 {
        match self {
            Self::Dense { base, .. } => base + slot as i64,
            Self::Sparse(values) => values[slot],
        }
    }

    /// Those of the `candidates` in word `at` that `var` can take.
    #[inline]
    pub fn present(&self, snapshot: &impl Snapshot, var: IntVar, at: usize, candidates: u64) -> u64 {
        match self {
            _ if candidates == 0 => 0,
            Self::Dense { base, .. } => candidates & snapshot.word(var, base + 64 * at as i64),
            Self::Sparse(values) => ones(candidates)
                .take_while(|bit| 64 * at + bit < values.len())
                .fold(0, |word, bit| word | u64::from(snapshot.contains(var, values[64 * at + bit])) << bit),
        }
    }

    /// Fills `words` with the slots that `var` can take.
    #[inline]
    pub fn read(&self, snapshot: &impl Snapshot, var: IntVar, words: &mut [u64]) {
        for (at, word) in words.iter_mut().enumerate() {
            *word = self.present(snapshot, var, at, u64::MAX);
        }
    }

    /// Removes from `var` the `gone` slots of word `at`.
    #[inline]
    pub fn remove(&self, domains: &mut Domains, var: IntVar, at: usize, gone: u64) -> Result<(), Conflict> {
        match self {
            _ if gone == 0 => Ok(()),
            Self::Dense { base, .. } => domains.remove_word(var, base + 64 * at as i64, gone).map(drop),
            Self::Sparse(values) => {
                ones(gone).try_for_each(|bit| domains.remove(var, values[64 * at + bit]).map(drop))
            }
        }
    }

    /// Narrows `var`, whose values are all among the slots `before`, to the slots `after`.
    #[inline]
    pub fn narrow(
        &self,
        domains: &mut Domains,
        var: IntVar,
        before: &[u64],
        after: &[u64],
    ) -> Result<(), Conflict> {
        if !matches!(self, Self::Dense { len: ..=64, .. }) {
            // In a wide domain, moving a bound is far cheaper than making holes.
            let last = after.iter().rposition(|&word| word != 0).ok_or(Conflict)?;
            domains.set_min(var, self.value(all_ones(after).next().ok_or(Conflict)?))?;
            domains.set_max(var, self.value(64 * last + after[last].ilog2() as usize))?;
        }
        (0..after.len()).try_for_each(|at| self.remove(domains, var, at, before[at] & !after[at]))
    }

    /// Blames the absence from `var` of the slots in `words`.
    pub fn blame_absent(&self, dead_end: &mut DeadEnd<'_>, var: IntVar, words: &[u64]) {
        blame_absent(dead_end, var, all_ones(words).map(|slot| self.value(slot)));
    }
}
