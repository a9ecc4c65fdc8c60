/// The solver's source of random numbers, for a front end whose results must repeat as a search does.
///
/// It is SplitMix64, and not fit for secrets. Within one release, a seed gives the same numbers on
/// every machine, whatever the versions of other crates.
///
/// ```
/// let mut dice = arcwise::Random::new(7);
/// assert!(dice.below(6) < 6);
/// ```
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    /// The series that `seed` chooses.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// A number from 0 up to but not including `bound`, or 0 if that is 0.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        ((u128::from(Self::mix(self.0)) * u128::from(bound)) >> 64) as u64
    }

    /// A one-to-one map in which each bit of the result depends on every bit of `word`.
    /// It makes unrelated seeds of related ones.
    #[doc(hidden)]
    #[inline]
    pub fn mix(word: u64) -> u64 {
        let rounds = [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb), (31, 1)];
        rounds.into_iter().fold(word, |word, (shift, factor)| (word ^ (word >> shift)).wrapping_mul(factor))
    }

    pub(crate) fn one_in(&mut self, chances: u64) -> bool {
        self.below(chances) == 0
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u64) as usize]
    }
}
