use crate::rules::ones;

/// Rows of bits, all of one width.
#[derive(Clone)]
pub(super) struct BitMatrix {
    stride: usize,
    words: Vec<u64>,
}

impl BitMatrix {
    pub(super) fn new(rows: usize, width: usize) -> Self {
        let stride = width.div_ceil(64);
        Self { stride, words: vec![0; rows * stride] }
    }

    #[inline]
    pub(super) fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.stride..][..self.stride]
    }

    #[inline]
    pub(super) fn row_mut(&mut self, row: usize) -> &mut [u64] {
        &mut self.words[row * self.stride..][..self.stride]
    }

    #[inline]
    pub(super) fn contains(&self, row: usize, bit: usize) -> bool {
        self.words[row * self.stride + bit / 64] >> (bit % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn flip(&mut self, row: usize, bit: usize) {
        self.words[row * self.stride + bit / 64] ^= 1 << (bit % 64);
    }

    #[inline]
    pub(super) fn set(&mut self, row: usize, bit: usize) {
        self.words[row * self.stride + bit / 64] |= 1 << (bit % 64);
    }

    /// Leaves a row only the bits of `other`.
    #[inline]
    pub(super) fn keep(&mut self, row: usize, other: &[u64]) {
        self.row_mut(row).iter_mut().zip(other).for_each(|(word, other)| *word &= other);
    }

    /// Adds the bits of `other` to a row.
    #[inline]
    pub(super) fn add(&mut self, row: usize, other: &[u64]) {
        self.row_mut(row).iter_mut().zip(other).for_each(|(word, other)| *word |= other);
    }
}

/// The positions of the set bits, lowest first.
#[inline]
pub(super) fn bits(row: &[u64]) -> impl Iterator<Item = usize> + Clone {
    common(row, row)
}

/// The positions of the bits that are set in both rows.
#[inline]
pub(super) fn common<'a>(a: &'a [u64], b: &'a [u64]) -> impl Iterator<Item = usize> + Clone + 'a {
    a.iter().zip(b).enumerate().flat_map(|(word, (a, b))| ones(a & b).map(move |bit| 64 * word + bit))
}

#[inline]
pub(super) fn intersects(a: &[u64], b: &[u64]) -> bool {
    a.iter().zip(b).fold(0, |both, (a, b)| both | a & b) != 0
}
