//! 32 lanes in a 512-bit register.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr};

use super::avx2::Avx2;
use super::{Job, LaneSet, Vector};

/// Proof that the processor has AVX-512.
#[derive(Clone, Copy, Debug)]
pub struct Detected(());

impl Detected {
    pub fn new() -> Option<Self> {
        (super::avx2::Detected::new().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512bitalg"))
        .then_some(Self(()))
    }

    pub fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512bitalg,bmi1,bmi2,popcnt")]
        fn enabled<J: Job>(job: J) -> J::Output {
            job.run::<Avx512, Avx2<true>>()
        }
        // SAFETY: `self` exists, so `new` found these features.
        unsafe { enabled(job) }
    }
}

/// Only [`Detected::run`] hands out this type, so wherever it is used the processor has AVX-512.
#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl BitAnd for Avx512 {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        // SAFETY: the processor has the instructions (see the type).
        Self(unsafe { _mm512_and_si512(self.0, other.0) })
    }
}

impl BitOr for Avx512 {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        // SAFETY: the processor has the instructions (see the type).
        Self(unsafe { _mm512_or_si512(self.0, other.0) })
    }
}

impl Vector for Avx512 {
    const WIDTH: usize = 32;
    const UNIT: u16 = 1;

    #[inline(always)]
    fn splat(word: u16) -> Self {
        // SAFETY: the processor has the instructions (see the type).
        Self(unsafe { _mm512_set1_epi16(word as i16) })
    }

    #[inline(always)]
    fn load(words: &[u16]) -> Self {
        // SAFETY: as for the type, and the slice is one vector long.
        Self(unsafe { _mm512_loadu_si512(words[..Self::WIDTH].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u16]) {
        // SAFETY: as for the type, and the slice is one vector long.
        unsafe { _mm512_storeu_si512(words[..Self::WIDTH].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: the processor has the instructions (see the type).
        Self(unsafe { _mm512_andnot_si512(other.0, self.0) })
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        // SAFETY: the processor has the instructions (see the type).
        Self(unsafe { _mm512_add_epi16(self.0, other.0) })
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        // SAFETY: the processor has the instructions (see the type).
        Self(unsafe { _mm512_sub_epi16(self.0, other.0) })
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SAFETY: the processor has the instructions (see the type).
        Self(unsafe { _mm512_min_epi16(self.0, other.0) })
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        // SAFETY: the processor has the instructions (see the type).
        Self(unsafe { _mm512_sll_epi16(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn count(self) -> Self {
        // SAFETY: the processor has the instructions (see the type).
        Self(unsafe { _mm512_popcnt_epi16(self.0) })
    }

    #[inline(always)]
    fn if_single(self) -> Self {
        let below = self.minus(Self::splat(1));
        // SAFETY: the processor has the instructions (see the type).
        Self(unsafe { _mm512_maskz_mov_epi16(_mm512_testn_epi16_mask(self.0, below.0), self.0) })
    }

    #[inline(always)]
    fn or_if_zero(self, other: Self) -> Self {
        // SAFETY: the processor has the instructions (see the type).
        Self(unsafe { _mm512_mask_mov_epi16(self.0, _mm512_testn_epi16_mask(self.0, self.0), other.0) })
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        // SAFETY: the processor has the instructions (see the type).
        Self(unsafe { _mm512_srai_epi16::<15>(_mm512_sub_epi16(other.0, self.0)) })
    }

    #[inline(always)]
    fn equal_lanes(self, other: Self) -> LaneSet {
        // SAFETY: the processor has the instructions (see the type).
        unsafe { _mm512_cmpeq_epi16_mask(self.0, other.0) }
    }
}
