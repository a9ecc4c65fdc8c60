/// The engine's random numbers, as places in lists.
pub(super) struct Random(arcwise::Random);

impl Random {
    /// One of the independent streams of a seed.
    pub(super) fn new(seed: u64, stream: u64) -> Self {
        let mix = arcwise::Random::mix;
        Self(arcwise::Random::new(mix(mix(seed) ^ stream)))
    }

    /// A number from 0 up to but not including `bound`.
    pub(super) fn below(&mut self, bound: usize) -> usize {
        ((self.0.below(1 << 32) * bound as u64) >> 32) as usize
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }
}
