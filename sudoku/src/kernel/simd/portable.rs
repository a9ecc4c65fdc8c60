//! Lanes in 128-bit vectors of `wide`, which uses SSE2, NEON or WebAssembly SIMD if the target
//! always has them, and plain integers otherwise.

use std::ops::{BitAnd, BitOr};

use wide::bytemuck::cast;
use wide::{i16x8, u16x8, u64x2};

use super::{Job, LaneSet, Square, Vector};

pub fn run<J: Job>(job: J) -> J::Output {
    job.run::<Portable<1>, Portable<2>>()
}

/// `N` vectors of 8 lanes.
#[derive(Clone, Copy)]
struct Portable<const N: usize>([u16x8; N]);

impl<const N: usize> Portable<N> {
    #[inline(always)]
    fn zip(mut self, other: Self, operation: impl Fn(u16x8, u16x8) -> u16x8) -> Self {
        for part in 0..N {
            self.0[part] = operation(self.0[part], other.0[part]);
        }
        self
    }

    #[inline(always)]
    fn map(self, operation: impl Fn(u16x8) -> u16x8) -> Self {
        self.zip(self, |words, _| operation(words))
    }
}

impl<const N: usize> BitAnd for Portable<N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl<const N: usize> BitOr for Portable<N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<const N: usize> Vector for Portable<N> {
    const WIDTH: usize = 8 * N;

    #[inline(always)]
    fn splat(word: u16) -> Self {
        Self([u16x8::splat(word); N])
    }

    #[inline(always)]
    fn load(words: &[u16]) -> Self {
        let (parts, _) = words.as_chunks();
        Self(std::array::from_fn(|part| u16x8::from(parts[part])))
    }

    #[inline(always)]
    fn store(self, words: &mut [u16]) {
        for (words, part) in words.as_chunks_mut().0.iter_mut().zip(self.0) {
            *words = part.to_array();
        }
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.zip(other, |a, b| a - b)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SSE2 has no unsigned minimum.
        self.zip(other, |a, b| a - a.saturating_sub(b))
    }

    #[inline(always)]
    fn shift_left(self, bits: u16) -> Self {
        self.map(|words| words << u32::from(bits))
    }

    #[inline(always)]
    fn count(self) -> Self {
        // Sums each three bits in place, then adds the three sums with a multiplication.
        self.map(|words| {
            let sums =
                words - ((words >> 1u32) & u16x8::splat(0o333)) - ((words >> 2u32) & u16x8::splat(0o111));
            let top = ((sums & u16x8::splat(0o077)) * u16x8::splat(0o11 << 10)) >> 13u32;
            top + (sums >> 6u32)
        })
    }

    #[inline(always)]
    fn if_disjoint(self, other: Self, then: Self, otherwise: Self) -> Self {
        let disjoint = self.zip(other, |a, b| (a & b).simd_eq(u16x8::splat(0)));
        (then & disjoint) | otherwise.without(disjoint)
    }

    #[inline(always)]
    fn if_greater(self, other: Self, then: Self, otherwise: Self) -> Self {
        let greater = self.zip(other, |a, b| cast(cast::<_, i16x8>(a).simd_gt(cast::<_, i16x8>(b))));
        (then & greater) | otherwise.without(greater)
    }

    #[inline(always)]
    fn equal_lanes(self, other: Self) -> LaneSet {
        let equal = self.zip(other, |a, b| a.simd_eq(b));
        (0..N).fold(0, |lanes, part| lanes | cast::<_, i16x8>(equal.0[part]).to_bitmask() << (8 * part))
    }
}

impl Square for Portable<2> {
    #[inline(always)]
    fn next_across(self) -> Self {
        self.map(|words| {
            let [a, b, c, d, e, f, g, h] = words.to_array();
            u16x8::from([b, c, a, d, f, g, e, h])
        })
    }

    #[inline(always)]
    fn next_down(self) -> Self {
        let ([a, b], [c, d]): ([u64; 2], [u64; 2]) = (cast(self.0[0]), cast(self.0[1]));
        Self([cast(u64x2::from([b, c])), cast(u64x2::from([a, d]))])
    }

    #[inline(always)]
    fn least(self) -> u16 {
        let words: [u16; 16] = cast(self.0);
        words.into_iter().fold(u16::MAX, u16::min)
    }
}
