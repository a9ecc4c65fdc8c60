//! The vector layer: a few operations on 16-bit lanes, for each instruction set.
//!
//! The vector types are private to this module, so other code meets one only as the type
//! parameter of [`Job::run`], after [`InstructionSet::detect`] has found its instructions.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;

use std::ops::{BitAnd, BitOr};

/// The vector instructions that solve classic 9×9 puzzles. All give the same answers.
///
/// ```
/// use arcwise_sudoku::Simd;
///
/// assert!(Simd::Portable.is_supported());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Simd {
    /// The fastest that this processor has.
    #[default]
    Auto,
    /// 512-bit vectors, on x86-64 with AVX-512 F, BW, VL and BITALG (Ice Lake, Zen 4 and later).
    Avx512,
    /// 256-bit vectors, on x86-64 with AVX2.
    Avx2,
    /// For any processor: 128-bit vectors such as SSE2 or NEON where the target has them.
    Portable,
}

impl Simd {
    /// Whether this processor has the instructions.
    pub fn is_supported(self) -> bool {
        InstructionSet::detect(self).is_some()
    }
}

/// Every candidate, as [`spread`] lays them out.
pub(crate) const ALL_DIGITS: u16 = spread(0x1ff);

/// Turns a set with bit `d - 1` for the digit `d` into one that [`Vector::count`] takes: the digits up to 5
/// stay in the low byte and the others start the high one, so that one lookup in a table of 16 bytes counts them.
pub(crate) const fn spread(digits: u16) -> u16 {
    digits & 0x1f | (digits & 0x1e0) << 3
}

/// Boards that the kernel searches at once. Narrow vectors take several turns, so that the search runs the same
/// course on every instruction set.
pub(crate) const LANES: usize = 32;

/// A set of lanes, one bit each.
pub(crate) type LaneSet = u32;

/// One word for each lane.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Words(pub [u16; LANES]);

/// `WIDTH` words, operated on lane by lane. Arithmetic wraps, and comparisons are signed.
pub(crate) trait Vector: Copy + BitAnd<Output = Self> + BitOr<Output = Self> {
    const WIDTH: usize;
    /// What `count` gives for each candidate: 1 or 16, whichever is faster.
    const UNIT: u16;
    /// The margin that `if_at_most` gives a set of just the size asked for.
    const NO_MARGIN: i16 = 0;

    fn splat(word: u16) -> Self;
    /// Reads the first `WIDTH` words.
    fn load(words: &[u16]) -> Self;
    /// Writes the first `WIDTH` words.
    fn store(self, words: &mut [u16]);
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn shift_left(self, bits: u32) -> Self;
    /// The number of candidates in a set, times `UNIT`.
    fn count(self) -> Self;
    /// `self` where it has one bit, and 0 elsewhere.
    fn if_single(self) -> Self;
    /// `self`, or `other` where that is 0.
    fn or_if_zero(self, other: Self) -> Self;
    /// All bits where `self` is greater than `other`, and none elsewhere. They differ by less than 2¹⁵.
    fn exceeds(self, other: Self) -> Self;
    /// `self` where it has at most `N` candidates, and its subset `part` elsewhere. With that comes a
    /// margin, which is below `NO_MARGIN` just where it has fewer.
    #[inline(always)]
    fn if_at_most<const N: u16>(self, part: Self) -> (Self, Self) {
        by_count(self, N, part)
    }
    /// The lanes where `self` equals `other`.
    fn equal_lanes(self, other: Self) -> LaneSet;
}

/// [`Vector::if_at_most`], where counting is fast.
#[inline(always)]
fn by_count<V: Vector>(set: V, most: u16, part: V) -> (V, V) {
    let margin = set.count().minus(V::splat(most * V::UNIT));
    (part | set.without(margin.exceeds(V::splat(0))), margin)
}

/// 16 lanes as four rows of four, of which the first three rows and columns are in use.
pub(crate) trait Square: Vector {
    /// Gives each lane the value to its right, wrapping round after the third column.
    fn next_across(self) -> Self;
    /// Gives each lane the value below it, wrapping round after the third row.
    fn next_down(self) -> Self;
    /// The least value of any lane, all being below 2¹⁵.
    fn least(self) -> u16;
}

/// Work that is written once for every kind of vector.
pub(crate) trait Job {
    type Output;

    /// Everything here that touches a vector must be `#[inline(always)]` and outside any closure, or it
    /// is compiled without the instruction set and each operation becomes a call.
    fn run<V: Vector, S: Square>(self) -> Self::Output;
}

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub(crate) enum InstructionSet {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Detected),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Detected),
    Portable,
}

impl InstructionSet {
    pub fn detect(simd: Simd) -> Option<Self> {
        match simd {
            Simd::Auto => [Simd::Avx512, Simd::Avx2, Simd::Portable].into_iter().find_map(Self::detect),
            #[cfg(target_arch = "x86_64")]
            Simd::Avx512 => avx512::Detected::new().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2 => avx2::Detected::new().map(Self::Avx2),
            #[cfg(not(target_arch = "x86_64"))]
            Simd::Avx512 | Simd::Avx2 => None,
            Simd::Portable => Some(Self::Portable),
        }
    }

    pub fn run<J: Job>(self, job: J) -> J::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(detected) => detected.run(job),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(detected) => detected.run(job),
            Self::Portable => portable::run(job),
        }
    }
}
