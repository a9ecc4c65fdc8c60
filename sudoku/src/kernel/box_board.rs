//! One board, laid out so that a vector holds the same cell of each of its nine boxes.

use crate::simd::{ALL_DIGITS, LaneSet, Square, Vector, spread};

/// The lanes of a [`Square`] that hold a box. The others stay zero.
pub(super) const BOX_LANES: LaneSet = 0x777;

/// A box's cells, by row and column.
pub(super) type Cells<V> = [[V; 3]; 3];

/// The least of a box's words, which is 0 where a cell has no candidate.
#[inline(always)]
pub(super) fn least_cell<V: Vector>(cells: &Cells<V>) -> V {
    let [a, b, c] = three!(|r| cells[r][0].min(cells[r][1]).min(cells[r][2]));
    a.min(b).min(c)
}

/// The candidates of 81 cells, each at its [`slot`].
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct BoxBoard(pub [u16; SLOTS]);

pub(super) const SLOTS: usize = 9 * 16;

/// Where a board keeps the cell in a given row and column of a given box.
#[inline(always)]
pub(super) const fn slot(band: usize, stack: usize, row: usize, column: usize) -> usize {
    16 * (3 * row + column) + 4 * band + stack
}

/// Runs a statement with each cell's index in reading order and its slot, both as constants.
macro_rules! for_each_cell {
    (|$cell:ident, $slot:ident| $action:expr) => {
        three!(|row| three!(|column| three!(|band| three!(|stack| {
            let $cell = 27 * band + 9 * row + 3 * stack + column;
            let $slot = slot(band, stack, row, column);
            $action
        }))))
    };
}
pub(super) use for_each_cell;

/// The digit that a single candidate stands for.
const DIGITS: [u8; 1 << 12] = {
    let mut table = [0; _];
    let mut digit = 1;
    while digit <= 9 {
        table[spread(1 << (digit - 1)) as usize] = digit;
        digit += 1;
    }
    table
};

/// The digits of a solved board in reading order, given the candidate at each slot.
#[inline(always)]
pub(super) fn digits(candidate: impl Fn(usize) -> u16) -> [u8; 81] {
    let mut digits = [0; 81];
    for_each_cell!(|cell, slot| digits[cell] = DIGITS[usize::from(candidate(slot) & ALL_DIGITS)]);
    digits
}

impl BoxBoard {
    pub const BLANK: Self = Self([0; SLOTS]);

    /// No board, but each slot's own number.
    pub const OWN_SLOTS: Self = {
        let (mut board, mut slot) = (Self::BLANK, 0);
        while slot < SLOTS {
            board.0[slot] = slot as u16;
            slot += 1;
        }
        board
    };

    #[inline(always)]
    pub fn boxes<S: Square>(&self) -> Cells<S> {
        three!(|r| three!(|c| S::load(&self.0[slot(0, 0, r, c)..])))
    }

    #[inline(always)]
    pub fn set_boxes<S: Square>(&mut self, boxes: &Cells<S>) {
        three!(|r| three!(|c| boxes[r][c].store(&mut self.0[slot(0, 0, r, c)..])));
    }
}
