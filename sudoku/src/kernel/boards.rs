//! The boards being searched, laid out so that one vector holds the same cell of many.

use super::simd::{LANES, Vector, Words};

/// The candidates of each cell in reading order, with bit `d - 1` for the digit `d`.
pub(super) type Board = [u16; 81];

pub(super) const ALL_DIGITS: u16 = 0x1ff;

/// One board in each lane.
pub(super) struct Boards {
    cells: [Words; 81],
}

impl Boards {
    pub fn new() -> Self {
        Self {
            cells: [Words::default(); 81],
        }
    }

    #[inline]
    pub fn read(&self, lane: usize, board: &mut Board) {
        for (candidates, words) in board.iter_mut().zip(&self.cells) {
            *candidates = words.0[lane % LANES];
        }
    }

    #[inline]
    pub fn write(&mut self, lane: usize, board: &Board) {
        for (words, &candidates) in self.cells.iter_mut().zip(board) {
            words.0[lane % LANES] = candidates;
        }
    }

    #[inline]
    pub fn cell_mut(&mut self, lane: usize, cell: usize) -> &mut u16 {
        &mut self.cells[cell].0[lane]
    }

    /// The digits of a solved lane.
    pub fn digits(&self, lane: usize) -> [u8; 81] {
        std::array::from_fn(|cell| self.cells[cell].0[lane % LANES].trailing_zeros() as u8 + 1)
    }

    /// One vector's worth of lanes, starting from `first`.
    #[inline(always)]
    pub fn group(&mut self, first: usize) -> Group<'_> {
        Group {
            cells: &mut self.cells,
            first,
        }
    }
}

/// As many neighbouring lanes as fit a vector.
pub(super) struct Group<'a> {
    cells: &'a mut [Words; 81],
    first: usize,
}

impl Group<'_> {
    #[inline(always)]
    pub fn get<V: Vector>(&self, row: usize, column: usize) -> V {
        V::load(&self.cells[9 * row + column].0[self.first..])
    }

    #[inline(always)]
    pub fn set<V: Vector>(&mut self, row: usize, column: usize, candidates: V) {
        candidates.store(&mut self.cells[9 * row + column].0[self.first..]);
    }
}
