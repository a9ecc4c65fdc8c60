//! 16 lanes in a 256-bit register.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr};

use super::{Job, LaneSet, Square, Vector, by_count};

/// Proof that the processor has AVX2, and the bit instructions that came with it.
#[derive(Clone, Copy, Debug)]
pub struct Detected(());

impl Detected {
    pub fn new() -> Option<Self> {
        let found = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        found.then_some(Self(()))
    }

    pub fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enabled<J: Job>(job: J) -> J::Output {
            job.run::<Avx2<false>, Avx2<false>>()
        }
        // SAFETY: `self` exists, so `new` found these features.
        unsafe { enabled(job) }
    }
}

/// Only the two `Detected::run` hand out this type, so wherever it is used the processor has AVX2,
/// and also AVX-512 if `AVX512` is set.
#[derive(Clone, Copy)]
pub(super) struct Avx2<const AVX512: bool>(__m256i);

impl<const AVX512: bool> Avx2<AVX512> {
    /// `start`, which is even and from -256 to 0, plus 16 for each candidate.
    #[inline(always)]
    fn count_from(self, start: i16) -> Self {
        // SAFETY: the processor has the instructions (see the type).
        Self(unsafe {
            // The lookup goes by each byte's low four bits, and its entry cancels them in the sum.
            // A fifth bit is worth 16 as it stands.
            let table = _mm_setr_epi8(0, 15, 14, 29, 12, 27, 26, 41, 8, 23, 22, 37, 20, 35, 34, 49);
            let table = _mm_add_epi8(table, _mm_set1_epi8((start / 2) as i8));
            let entries = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), self.0);
            _mm256_maddubs_epi16(_mm256_set1_epi8(1), _mm256_add_epi8(entries, self.0))
        })
    }
}

impl<const AVX512: bool> BitAnd for Avx2<AVX512> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        // SAFETY: the processor has the instructions (see the type).
        Self(unsafe { _mm256_and_si256(self.0, other.0) })
    }
}

impl<const AVX512: bool> BitOr for Avx2<AVX512> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        // SAFETY: the processor has the instructions (see the type).
        Self(unsafe { _mm256_or_si256(self.0, other.0) })
    }
}

impl<const AVX512: bool> Vector for Avx2<AVX512> {
    const WIDTH: usize = 16;
    const UNIT: u16 = if AVX512 { 1 } else { 16 };
    const NO_MARGIN: i16 = if AVX512 { 0 } else { -2 };

    #[inline(always)]
    fn splat(word: u16) -> Self {
        // SAFETY: the processor has the instructions (see the type).
        Self(unsafe { _mm256_set1_epi16(word as i16) })
    }

    #[inline(always)]
    fn load(words: &[u16]) -> Self {
        // SAFETY: as for the type, and the slice is one vector long.
        Self(unsafe { _mm256_loadu_si256(words[..Self::WIDTH].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u16]) {
        // SAFETY: as for the type, and the slice is one vector long.
        unsafe { _mm256_storeu_si256(words[..Self::WIDTH].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: the processor has the instructions (see the type).
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        // SAFETY: the processor has the instructions (see the type).
        Self(unsafe { _mm256_add_epi16(self.0, other.0) })
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        // SAFETY: the processor has the instructions (see the type).
        Self(unsafe { _mm256_sub_epi16(self.0, other.0) })
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SAFETY: the processor has the instructions (see the type).
        Self(unsafe { _mm256_min_epi16(self.0, other.0) })
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        // SAFETY: the processor has the instructions (see the type).
        Self(unsafe { _mm256_sll_epi16(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn count(self) -> Self {
        if AVX512 {
            // SAFETY: the processor has the instructions (see the type).
            return Self(unsafe { _mm256_popcnt_epi16(self.0) });
        }
        self.count_from(0)
    }

    #[inline(always)]
    fn if_at_most<const N: u16>(self, part: Self) -> (Self, Self) {
        if AVX512 {
            return by_count(self, N, part);
        }
        // The margin is small, so both of its bytes have its sign, which is what a blend goes by.
        let margin = self.count_from(Self::NO_MARGIN - (N * Self::UNIT) as i16);
        // SAFETY: the processor has the instructions (see the type).
        (Self(unsafe { _mm256_blendv_epi8(part.0, self.0, margin.0) }), margin)
    }

    #[inline(always)]
    fn if_single(self) -> Self {
        // Twice the lowest bit, less the word: a second bit takes that below 0, where it stops.
        let below = self.minus(Self::splat(1)).0;
        // SAFETY: the processor has the instructions (see the type).
        Self(unsafe { _mm256_subs_epu16(_mm256_xor_si256(self.0, below), below) })
    }

    #[inline(always)]
    fn or_if_zero(self, other: Self) -> Self {
        // SAFETY: the processor has the instructions (see the type).
        Self(unsafe {
            _mm256_blendv_epi8(self.0, other.0, _mm256_cmpeq_epi16(self.0, _mm256_setzero_si256()))
        })
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        // SAFETY: the processor has the instructions (see the type).
        Self(unsafe { _mm256_cmpgt_epi16(self.0, other.0) })
    }

    #[inline(always)]
    fn equal_lanes(self, other: Self) -> LaneSet {
        // SAFETY: the processor has the instructions (see the type).
        unsafe {
            let equal = _mm256_cmpeq_epi16(self.0, other.0);
            let high = _mm256_extracti128_si256::<1>(equal);
            _mm_movemask_epi8(_mm_packs_epi16(_mm256_castsi256_si128(equal), high)) as LaneSet
        }
    }
}

impl<const AVX512: bool> Square for Avx2<AVX512> {
    #[inline(always)]
    fn next_across(self) -> Self {
        // SAFETY: the processor has the instructions (see the type).
        Self(unsafe { _mm256_shufflehi_epi16::<NEXT>(_mm256_shufflelo_epi16::<NEXT>(self.0)) })
    }

    #[inline(always)]
    fn next_down(self) -> Self {
        // SAFETY: the processor has the instructions (see the type).
        Self(unsafe { _mm256_permute4x64_epi64::<NEXT>(self.0) })
    }

    #[inline(always)]
    fn least(self) -> u16 {
        // SAFETY: the processor has the instructions (see the type).
        unsafe {
            let high = _mm256_extracti128_si256::<1>(self.0);
            _mm_cvtsi128_si32(_mm_minpos_epu16(_mm_min_epu16(_mm256_castsi256_si128(self.0), high))) as u16
        }
    }
}

/// The shuffle that takes four elements in the order 1, 2, 0, 3.
const NEXT: i32 = 0b11_00_10_01;
