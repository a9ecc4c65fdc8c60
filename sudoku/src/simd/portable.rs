//! Lanes in 128-bit vectors of `wide`, which uses SSE2, NEON or WebAssembly SIMD if the target
//! always has them, and plain integers otherwise.

use std::ops::{BitAnd, BitOr};

use wide::bytemuck::cast;
use wide::{i16x8, u16x8, u64x2};

use super::{ALL_DIGITS, Job, LaneSet, Square, Vector, by_count};

pub fn run<J: Job>(job: J) -> J::Output {
    job.run::<Portable<1>, Portable<2>>()
}

/// Whether the target's vectors have an instruction for that.
const COUNTS_BITS: bool = cfg!(target_arch = "aarch64");

#[inline(always)]
fn signed(words: u16x8) -> i16x8 {
    cast(words)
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

    /// All bits where a word is 0.
    #[inline(always)]
    fn zeros(self) -> Self {
        self.map(|words| words.simd_eq(u16x8::splat(0)))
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
    const UNIT: u16 = 1;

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
        self.zip(other, |a, b| cast(signed(a).min(signed(b))))
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        self.map(|words| words << bits)
    }

    #[inline(always)]
    fn count(self) -> Self {
        self.map(|words| {
            if COUNTS_BITS {
                return u16x8::from(words.to_array().map(|word| word.count_ones() as u16));
            }
            // Sums each two bits in place, then each four, then all with a multiplication.
            let twos = words - ((words >> 1u32) & u16x8::splat(0x0505));
            let fours = (twos & u16x8::splat(0x0313)) + ((twos >> 2u32) & u16x8::splat(0x0303));
            (fours * u16x8::splat(0x1111)) >> 12u32
        })
    }

    #[inline(always)]
    fn if_at_most<const MOST: u16>(self, part: Self) -> (Self, Self) {
        if COUNTS_BITS {
            return by_count(self, MOST, part);
        }
        // Dropping a few bits is faster than counting. For a high count, those of the complement go.
        let is_high = MOST > 4;
        let mut rest = if is_high { Self::splat(ALL_DIGITS).without(self) } else { self };
        for _ in 1..if is_high { 9 - MOST } else { MOST } {
            rest = rest & rest.minus(Self::splat(1));
        }
        let below = rest.minus(Self::splat(1));
        if is_high {
            (part | self.without(rest.zeros()), Self::splat(0).minus(rest & below))
        } else {
            (part | self & (rest & below).zeros(), below)
        }
    }

    #[inline(always)]
    fn if_single(self) -> Self {
        // Twice the lowest bit, less the word: a second bit takes that below 0, where it stops.
        self.zip(self.minus(Self::splat(1)), |words, below| (words ^ below).saturating_sub(below))
    }

    #[inline(always)]
    fn or_if_zero(self, other: Self) -> Self {
        self | (other & self.zeros())
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        self.zip(other, |a, b| cast(signed(a).simd_gt(signed(b))))
    }

    #[inline(always)]
    fn equal_lanes(self, other: Self) -> LaneSet {
        let equal = self.zip(other, |a, b| a.simd_eq(b));
        (0..N).fold(0, |lanes, part| lanes | signed(equal.0[part]).to_bitmask() << (8 * part))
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
        signed(self.0[0]).min(signed(self.0[1])).reduce_min() as u16
    }
}
