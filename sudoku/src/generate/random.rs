/// SplitMix64. A seed means the same in every build of one release, whatever versions of other crates it
/// is built with, which no crate's generator promises.
pub(super) struct Random(u64);

impl Random {
    /// One of the independent streams of a seed.
    pub(super) fn new(seed: u64, stream: u64) -> Self {
        Self(scramble(scramble(seed) ^ stream))
    }

    /// A number from 0 up to but not including `bound`.
    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        (((scramble(self.0) >> 32) * bound as u64) >> 32) as usize
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// A one-to-one map in which each bit of the result depends on every bit of `word`.
pub(super) fn scramble(word: u64) -> u64 {
    let rounds = [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb), (31, 1)];
    rounds.into_iter().fold(word, |word, (shift, factor)| (word ^ (word >> shift)).wrapping_mul(factor))
}
