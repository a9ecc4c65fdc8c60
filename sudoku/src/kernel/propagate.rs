//! Two ways to apply the rules: to many boards box by box, or to all the boxes of one board.

use super::box_board::{BOX_LANES, BoxBoard};
use super::lanes::Group;
use super::rules::revise;
use super::triads::{Neighbours, Triads, across, band_neighbours, down, stack_neighbours, union};
use crate::simd::{ALL_DIGITS, LaneSet, Square, Vector};

/// What propagation has come to in each lane. A lane in none of the sets has further to go.
#[derive(Default)]
pub(super) struct Outcome {
    pub failed: LaneSet,
    pub solved: LaneSet,
    /// No rule applies any more, so the search must guess.
    pub stalled: LaneSet,
    /// The stalled lanes that made two guesses.
    pub doubled: LaneSet,
}

/// Revises each box once, with a board in each lane. Later boxes see what earlier ones found.
#[inline(always)]
pub(super) fn sweep<V: Vector>(mut group: Group) -> Outcome {
    let mut bands = [[[V::splat(0); 3]; 3]; 3];
    let mut stacks = bands;
    for band in 0..3 {
        for stack in 0..3 {
            let cells = group.cells(band, stack);
            (bands[band][stack], stacks[stack][band]) = (across(&cells), down(&cells));
        }
    }

    // Unrolled, these loops overflow the processor's cache of instructions and take a third longer.
    let mut least = V::splat(ALL_DIGITS);
    for band in 0..3 {
        for stack in 0..3 {
            let before = group.cells(band, stack);
            let (cells, health) =
                revise(&before, other_two(&bands[band], stack), other_two(&stacks[stack], band));
            (bands[band][stack], stacks[stack][band]) = (across(&cells), down(&cells));
            group.set_cells(band, stack, &cells);
            least = least.min(health);
        }
    }

    let zero = V::splat(0);
    let (mut in_every_house, mut excess, mut lost) = (V::splat(ALL_DIGITS), zero, zero);
    for i in 0..3 {
        let (boxes, rows, columns) = (across(&bands[i]), down(&bands[i]), down(&stacks[i]));
        // What three boxes have in excess is too little to wrap round.
        let mut total = zero.minus(V::splat(3 * SOLVED_WEIGHT));
        for j in 0..3 {
            in_every_house = in_every_house & boxes[j] & rows[j] & columns[j];
            total = total.plus(weight(bands[i][j], stacks[j][i]));
        }
        excess = excess | total;
        lost = lost | group.replace_weight(i, total).minus(total);
    }
    let alive = in_every_house.equal_lanes(V::splat(ALL_DIGITS)) & healthy_lanes(least);
    let solved = alive & excess.equal_lanes(zero);
    Outcome { failed: !alive, solved, stalled: alive & !solved & lost.equal_lanes(zero), doubled: 0 }
}

/// Propagates one board to the end, with a box in each lane. The outcome is that of lane 0.
#[inline(always)]
pub(super) fn settle<S: Square>(board: &mut BoxBoard) -> Outcome {
    let mut boxes = board.boxes::<S>();
    let (mut rows, mut columns) = (across(&boxes), down(&boxes));
    let mut now = weight(rows, columns);
    loop {
        let health;
        (boxes, health) = revise(&boxes, band_neighbours(rows), stack_neighbours(columns));
        (rows, columns) = (across(&boxes), down(&boxes));
        let complete = union(rows).equal_lanes(S::splat(ALL_DIGITS));
        if complete & healthy_lanes(health) != BOX_LANES {
            return Outcome { failed: 1, ..Outcome::default() };
        }
        let before = std::mem::replace(&mut now, weight(rows, columns));
        if now.equal_lanes(before) & BOX_LANES == BOX_LANES {
            break;
        }
    }
    board.set_boxes(&boxes);
    let solved = now.equal_lanes(S::splat(SOLVED_WEIGHT)) == BOX_LANES;
    Outcome { solved: solved.into(), stalled: (!solved).into(), ..Outcome::default() }
}

#[inline(always)]
fn healthy_lanes<V: Vector>(health: V) -> LaneSet {
    health.min(V::splat(1)).equal_lanes(V::splat(1))
}

/// The [`weight`] of a box where every digit has one place. A second place adds to it.
const SOLVED_WEIGHT: u16 = 2 * ALL_DIGITS;

/// The sum of a box's triads, which falls whenever one of them loses a digit.
///
/// Where no weight falls, propagation has ended: only a hidden single changes a cell and no triad, and
/// `revise` follows it with the one rule that it could have helped.
#[inline(always)]
fn weight<V: Vector>(rows: Triads<V>, columns: Triads<V>) -> V {
    let [a, b, c] = three!(|line| rows[line].plus(columns[line]));
    a.plus(b).plus(c)
}

#[inline(always)]
fn other_two<V: Vector>(boxes: &[Triads<V>; 3], index: usize) -> Neighbours<V> {
    [boxes[(index + 1) % 3], boxes[(index + 2) % 3]]
}
