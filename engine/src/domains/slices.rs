//! Runs of words that backtracking restores as a whole, by keeping a copy per level.

use super::Domains;

/// A handle to a run of words that the engine restores on backtracking.
///
/// Made by [`Setup::trailed_slice`](crate::Setup::trailed_slice), and used through
/// [`Domains::slice`] and [`Domains::slice_mut`]. The first write after each decision copies all
/// the words, and other writes cost nothing. So it beats [`Trailed`](crate::Trailed) cells where
/// a run changes many of them. The default is a placeholder, as for a cell.
///
/// ```
/// # use arcwise::{Domains, Setup, TrailedSlice};
/// fn attach(setup: &mut Setup) -> TrailedSlice {
///     setup.trailed_slice(&[0; 100])
/// }
///
/// fn count_run(domains: &mut Domains, counts: TrailedSlice) {
///     domains.slice_mut(counts).iter_mut().for_each(|count| *count += 1);
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TrailedSlice(u32);

impl Default for TrailedSlice {
    fn default() -> Self {
        Self(u32::MAX)
    }
}

#[derive(Clone, Debug)]
struct Versions {
    /// The copies, end to end. The last is current.
    words: Vec<u64>,
    len: usize,
    /// The level that the current copy belongs to.
    level: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Slices {
    slices: Vec<Versions>,
    /// The slices in the order in which they were copied, each with its level before.
    trail: Vec<(u32, u32)>,
}

impl Slices {
    #[inline]
    pub fn pop_to(&mut self, level: u32) {
        while let Some(&(index, before)) = self.trail.last()
            && self.slices[index as usize].level > level
        {
            let slice = &mut self.slices[index as usize];
            slice.words.truncate(slice.words.len() - slice.len);
            slice.level = before;
            self.trail.pop();
        }
    }
}

impl Domains {
    pub(crate) fn trailed_slice(&mut self, initial: &[u64]) -> TrailedSlice {
        self.slices.slices.push(Versions { words: initial.to_vec(), len: initial.len(), level: 0 });
        TrailedSlice(self.slices.slices.len() as u32 - 1)
    }

    /// Reads a backtrackable slice.
    #[inline]
    pub fn slice(&self, slice: TrailedSlice) -> &[u64] {
        let Versions { words, len, .. } = &self.slices.slices[slice.0 as usize];
        &words[words.len() - len..]
    }

    /// Opens a backtrackable slice for writing.
    #[inline]
    pub fn slice_mut(&mut self, slice: TrailedSlice) -> &mut [u64] {
        let now = self.level();
        let Versions { words, len, level } = &mut self.slices.slices[slice.0 as usize];
        if *level != now {
            self.slices.trail.push((slice.0, std::mem::replace(level, now)));
            words.extend_from_within(words.len() - *len..);
        }
        let start = words.len() - *len;
        &mut words[start..]
    }
}
