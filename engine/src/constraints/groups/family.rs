//! Sets of sets of a few values, as one bit for each subset.

use crate::constraints::toolkit::ones;

/// The most values that a family can be about.
pub(crate) const MAX_VALUES: usize = 10;
const MAX_WORDS: usize = 1 << (MAX_VALUES - 6);
const SUMS: usize = MAX_VALUES * (MAX_VALUES - 1) / 2 + 1;

/// Within a word, the subsets that have each of the six lowest values.
const HAS: [u64; 6] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

/// The sum of each subset.
static TOTALS: [u8; 64 * MAX_WORDS] = {
    let (mut totals, mut set) = ([0; _], 1_usize);
    while set < totals.len() {
        totals[set] = totals[set & (set - 1)] + set.trailing_zeros() as u8;
        set += 1;
    }
    totals
};

/// The subsets with each sum.
static BY_TOTAL: [[u64; MAX_WORDS]; SUMS] = {
    let (mut families, mut set) = ([[0; _]; _], 0);
    while set < TOTALS.len() {
        families[TOTALS[set] as usize][set / 64] |= 1 << (set % 64);
        set += 1;
    }
    families
};

/// Subsets of the values from 0: nine of them in 8 words, or ten in 16. Adding a value to every
/// subset at once is a shift, so following all ways to fill a few variables takes a few dozen steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Family<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Family<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);
    const VALUES: usize = 6 + WORDS.ilog2() as usize;

    #[inline]
    pub fn only(set: u64) -> Self {
        let mut family = Self::EMPTY;
        family.insert(set);
        family
    }

    /// The subsets whose sum is one of `totals`.
    #[inline]
    pub fn adding_up_to(totals: u64) -> Self {
        ones(totals & ((1 << SUMS) - 1))
            .fold(Self::EMPTY, |all, total| all.or(&Self(std::array::from_fn(|at| BY_TOTAL[total][at]))))
    }

    #[inline]
    pub fn insert(&mut self, set: u64) {
        self.0[set as usize / 64 % WORDS] |= 1 << (set % 64);
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn and(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & other.0[at]))
    }

    #[inline]
    pub fn or(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }

    /// The sums of its subsets.
    #[inline]
    pub fn totals(&self) -> u64 {
        let mut totals = 0;
        for (at, &word) in self.0.iter().enumerate() {
            ones(word).for_each(|bit| totals |= 1 << TOTALS[64 * at + bit]);
        }
        totals
    }

    /// The values that all its subsets have.
    #[inline]
    pub fn common(&self) -> u64 {
        let low = self.0.iter().fold(0, |any, word| any | word);
        let high = (0..WORDS).fold(WORDS - 1, |all, at| all & if self.0[at] == 0 { usize::MAX } else { at });
        (0..6).fold((high as u64) << 6, |common, value| common | u64::from(low & !HAS[value] == 0) << value)
    }

    /// Each subset with one more of `values`.
    #[inline]
    pub fn grown(&self, values: u64) -> Self {
        let mut grown = Self::EMPTY;
        for value in ones(values & 63) {
            let (lacks, shift) = (!HAS[value % 6], 1 << value);
            grown = grown.or(&Self(self.0.map(|word| (word & lacks) << shift)));
        }
        for value in 6..Self::VALUES {
            let (step, mask) = (1 << (value - 6), (values >> value & 1).wrapping_neg());
            (0..WORDS).filter(|at| at & step != 0).for_each(|at| grown.0[at] |= self.0[at ^ step] & mask);
        }
        grown
    }

    /// Shows `visit` each of `values`, with the subsets that become one of these by taking it.
    #[inline(always)]
    pub fn each_shrunk(&self, values: u64, mut visit: impl FnMut(usize, Self)) {
        for value in ones(values & 63) {
            let (has, shift) = (HAS[value % 6], 1 << value);
            visit(value, Self(self.0.map(|word| (word & has) >> shift)));
        }
        for value in (6..Self::VALUES).filter(|value| values >> value & 1 == 1) {
            let step = 1 << (value - 6);
            visit(value, Self(std::array::from_fn(|at| if at & step == 0 { self.0[at | step] } else { 0 })));
        }
    }
}
