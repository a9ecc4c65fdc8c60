//! The choice of a cell to guess at. It sees a whole board, with a box in each lane.

use super::box_board::{BOX_LANES, BoxBoard, Cells, least_cell, slot};
use super::triads::{Neighbours, across, band_neighbours, down, stack_neighbours, union};
use crate::simd::Square;

/// With this many boxes filled, what is left of the tree is too small to repay a careful choice.
const NEARLY_SOLVED_BOXES: u32 = 3;

/// Above every key of an open cell.
const NEVER: u16 = 0x7fff;

/// The slot of a cell to guess at, and perhaps of a second for a guess that does not wait for the first.
///
/// A board that has got far on first tries alone (`is_leftmost`) tends to have many solutions, and two
/// guesses about different digits seldom clash there.
#[inline(always)]
pub(super) fn choose<S: Square>(
    boxes: &Cells<S>,
    board: &BoxBoard,
    is_leftmost: bool,
) -> (usize, Option<usize>) {
    let others = three!(|r| three!(|c| boxes[r][c] & boxes[r][c].minus(S::splat(1))));
    let filled = union(across(&others)).equal_lanes(S::splat(0)) & BOX_LANES;
    let is_late = filled.count_ones() >= NEARLY_SOLVED_BOXES;
    if is_late {
        let pairs = slots_where(&three!(|r| three!(|c| others[r][c].if_single())));
        if let Some(slot) = first_slot(&pairs) {
            if !is_leftmost {
                return (slot, None);
            }
            let (taken, never) = (S::splat(board.0[slot]), S::splat(NEVER));
            let apart =
                three!(|r| three!(|c| pairs[r][c] | (boxes[r][c] & taken).exceeds(S::splat(0)) & never));
            return (slot, first_slot(&apart));
        }
    }
    (most_telling(boxes, is_late), None)
}

/// An open cell with few candidates that reach far, or with the fewest if it `is_late`.
#[inline(always)]
fn most_telling<S: Square>(boxes: &Cells<S>, is_late: bool) -> usize {
    // A candidate costs 16 and earns back at most 8.
    let counts = three!(|r| three!(|c| boxes[r][c].count()));
    let reach = if is_late { [[S::splat(0); 3]; 3] } else { reach(boxes, &counts) };
    let mut best = S::splat(NEVER);
    three!(|r| three!(|c| {
        let cost = counts[r][c].shift_left(4).minus(reach[r][c]).shift_left(4 - S::UNIT.ilog2());
        best = best.min(key(cost, r, c, counts[r][c].exceeds(S::splat(S::UNIT))));
    }));
    least_slot(best)
}

/// Each cell's slot where it is not 0, and `NEVER` elsewhere.
#[inline(always)]
fn slots_where<S: Square>(cells: &Cells<S>) -> Cells<S> {
    let slots = BoxBoard::OWN_SLOTS.boxes::<S>();
    three!(|r| three!(|c| slots[r][c] | S::splat(NEVER).without(cells[r][c].exceeds(S::splat(0)))))
}

#[inline(always)]
fn first_slot<S: Square>(slots: &Cells<S>) -> Option<usize> {
    let first = least_cell(slots).least();
    (first != NEVER).then_some(first.into())
}

/// What orders the cells that are `eligible`: a cost in the high bits, and then the place in the box.
#[inline(always)]
fn key<S: Square>(cost: S, row: usize, column: usize, eligible: S) -> S {
    cost | S::splat((3 * row + column) as u16) | S::splat(NEVER).without(eligible)
}

#[inline(always)]
fn least_slot<S: Square>(keys: S) -> usize {
    let least = keys.least();
    let lane = keys.equal_lanes(S::splat(least)).trailing_zeros() as usize;
    slot(0, 0, 0, usize::from(least & 15)) + lane
}

/// How much a guess at each cell would do in other boxes. A candidate earns one for each triad in
/// line that shares it, and two for each line where it would force a cell with two candidates.
#[inline(always)]
fn reach<S: Square>(boxes: &Cells<S>, counts: &Cells<S>) -> Cells<S> {
    let pairs = three!(|r| three!(|c| boxes[r][c].without(counts[r][c].exceeds(S::splat(2 * S::UNIT)))));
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
    shared.plus(forcing).plus(forcing)
}
