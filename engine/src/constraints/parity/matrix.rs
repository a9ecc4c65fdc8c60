//! Linear equations over the two-element field.

use crate::constraints::toolkit::{flag, has, ones};

/// Equations in reduced form: each has a *basic* column, which no other has.
#[derive(Clone)]
pub(super) struct Matrix {
    /// The words of one row.
    width: usize,
    words: Vec<u64>,
    /// Per row, whether an odd number of its columns are true.
    pub odd: Vec<bool>,
    pub basic: Vec<usize>,
}

impl Matrix {
    /// Reduces `rows`, each a list of columns and whether their sum is odd. `None` if they have no solution.
    pub fn new(columns: usize, rows: &[(Vec<usize>, bool)]) -> Option<Self> {
        let width = columns.div_ceil(64);
        let mut matrix =
            Self { width, words: vec![0; width * rows.len()], odd: Vec::new(), basic: Vec::new() };
        for (row, (members, odd)) in rows.iter().enumerate() {
            members.iter().for_each(|&column| matrix.words[row * width + column / 64] ^= flag(column));
            matrix.odd.push(*odd);
        }
        let all = vec![u64::MAX; width];
        while let row = matrix.basic.len()
            && row < matrix.odd.len()
        {
            let first = matrix.among(row, &all).next();
            if let Some(column) = first {
                matrix.basic.push(column);
                matrix.pivot(row, column);
            } else if matrix.odd.swap_remove(row) {
                return None;
            } else {
                let last = matrix.odd.len() * width;
                matrix.words.copy_within(last.., row * width);
                matrix.words.truncate(last);
            }
        }
        Some(matrix)
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.width..][..self.width]
    }

    /// The columns of `row` that are in `set`.
    #[inline]
    pub fn among<'a>(&'a self, row: usize, set: &'a [u64]) -> impl Iterator<Item = usize> + use<'a> {
        let both = self.row(row).iter().zip(set).map(|(own, set)| own & set);
        both.enumerate().flat_map(|(at, word)| ones(word).map(move |bit| 64 * at + bit))
    }

    /// Makes `column` the basic one of `row`, which has it.
    pub fn pivot(&mut self, row: usize, column: usize) {
        self.basic[row] = column;
        let (before, rest) = self.words.split_at_mut(row * self.width);
        let (own, after) = rest.split_at_mut(self.width);
        let before = before.chunks_exact_mut(self.width).zip(0..);
        for (words, other) in before.chain(after.chunks_exact_mut(self.width).zip(row + 1..)) {
            if has(words, column) {
                words.iter_mut().zip(&*own).for_each(|(word, own)| *word ^= own);
                self.odd[other] ^= self.odd[row];
            }
        }
    }
}
