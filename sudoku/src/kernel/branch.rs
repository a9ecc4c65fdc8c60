//! The choice of a cell to guess at. It sees a whole board, with a box in each lane.

use super::board::{Cells, SLOTS, slot};
use super::simd::Square;
use super::triads::{Neighbours, across, band_neighbours, down, stack_neighbours};

/// With this many boxes filled, what is left of the tree is too small to repay a careful choice.
const NEARLY_SOLVED_BOXES: u32 = 3;

/// Each slot's own number.
const NUMBERS: [u16; SLOTS] = {
    let mut numbers = [0; SLOTS];
    let mut slot = 0;
    while slot < SLOTS {
        numbers[slot] = slot as u16;
        slot += 1;
    }
    numbers
};

/// The slot of an open cell with few candidates that reach far.
#[inline(always)]
pub(super) fn choose<S: Square>(boxes: &Cells<S>) -> usize {
    let counts = three!(|r| three!(|c| boxes[r][c].count()));
    let mut total = S::splat(0);
    three!(|r| three!(|c| total = total.plus(counts[r][c])));

    // A candidate costs 16 and earns back at most 8, so a cell's cost fits a byte.
    let mut costs = three!(|r| three!(|c| counts[r][c].shift_left(4)));
    if total.equal_lanes(S::splat(9)).count_ones() < NEARLY_SOLVED_BOXES {
        let reach = reach(boxes, &counts);
        costs = three!(|r| three!(|c| costs[r][c].minus(reach[r][c])));
    }

    let never = S::splat(u16::MAX);
    let mut best = never;
    three!(|r| three!(|c| {
        let key = costs[r][c].shift_left(8) | S::load(&NUMBERS[slot(0, 0, r, c)..]);
        best = best.min(counts[r][c].if_greater(S::splat(1), key, never));
    }));
    usize::from(best.least() & 0xff)
}

/// How much a guess at each cell would do in other boxes. A candidate earns one for each triad in
/// line that shares it, and two for each line where it would force a cell with two candidates.
#[inline(always)]
fn reach<S: Square>(boxes: &Cells<S>, counts: &Cells<S>) -> Cells<S> {
    let pairs = three!(|r| three!(|c| counts[r][c].if_greater(S::splat(2), S::splat(0), boxes[r][c])));
    let (rows, columns) = (band_neighbours(across(boxes)), stack_neighbours(down(boxes)));
    let (row_pairs, column_pairs) = (band_neighbours(across(&pairs)), stack_neighbours(down(&pairs)));
    three!(|r| three!(|c| {
        let in_row = reach_in_line(boxes[r][c], r, &rows, &row_pairs);
        in_row.plus(reach_in_line(boxes[r][c], c, &columns, &column_pairs))
    }))
}

#[inline(always)]
fn reach_in_line<S: Square>(cell: S, line: usize, all: &Neighbours<S>, pairs: &Neighbours<S>) -> S {
    let shared = (cell & all[0][line]).count().plus((cell & all[1][line]).count());
    let forcing = (cell & (pairs[0][line] | pairs[1][line])).count();
    shared.plus(forcing.shift_left(1))
}
