//! 8 lanes in an array, which the compiler maps to the 128-bit vectors that most processors have.

use std::ops::{BitAnd, BitOr};

use super::{Job, LaneSet, Vector};

const WIDTH: usize = 8;

pub fn run<J: Job>(job: J) -> J::Output {
    job.run::<Portable>()
}

#[derive(Clone, Copy)]
#[repr(align(16))]
struct Portable([u16; WIDTH]);

impl Portable {
    #[inline(always)]
    fn zip(mut self, other: Self, operation: impl Fn(u16, u16) -> u16) -> Self {
        for lane in 0..WIDTH {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }
}

impl BitAnd for Portable {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl BitOr for Portable {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl Vector for Portable {
    const WIDTH: usize = WIDTH;

    #[inline(always)]
    fn splat(word: u16) -> Self {
        Self([word; WIDTH])
    }

    #[inline(always)]
    fn load(words: &[u16]) -> Self {
        let mut vector = Self::splat(0);
        vector.0.copy_from_slice(&words[..WIDTH]);
        vector
    }

    #[inline(always)]
    fn store(self, words: &mut [u16]) {
        words[..WIDTH].copy_from_slice(&self.0);
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.zip(other, u16::wrapping_add)
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.zip(other, u16::wrapping_sub)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, u16::min)
    }

    #[inline(always)]
    fn shift_left(self, bits: u16) -> Self {
        self.zip(Self::splat(bits), |word, bits| word << bits)
    }

    #[inline(always)]
    fn count(self) -> Self {
        self.zip(self, |word, _| word.count_ones() as u16)
    }

    #[inline(always)]
    fn if_disjoint(self, other: Self, then: Self, otherwise: Self) -> Self {
        let disjoint = self.zip(other, |a, b| if a & b == 0 { u16::MAX } else { 0 });
        (then & disjoint) | otherwise.without(disjoint)
    }

    #[inline(always)]
    fn equal_lanes(self, other: Self) -> LaneSet {
        (0..WIDTH).fold(0, |lanes, lane| {
            lanes | LaneSet::from(self.0[lane] == other.0[lane]) << lane
        })
    }
}
