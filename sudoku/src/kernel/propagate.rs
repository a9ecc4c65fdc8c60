//! Two ways to apply the rules: to many boards box by box, or to all the boxes of one board.

use super::box_board::{BOX_LANES, BoxBoard, Cells};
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

    let mut changes = Changes::new();
    for band in 0..3 {
        for stack in 0..3 {
            let before = group.cells(band, stack);
            let cells = revise(&before, other_two(&bands[band], stack), other_two(&stacks[stack], band));
            (bands[band][stack], stacks[stack][band]) = (across(&cells), down(&cells));
            group.set_cells(band, stack, &cells);
            changes.note(&before, &cells);
        }
    }

    let (mut in_every_house, mut excess) = (V::splat(ALL_DIGITS), V::splat(0));
    for i in 0..3 {
        let (boxes, rows, columns) = (across(&bands[i]), down(&bands[i]), down(&stacks[i]));
        // What three boxes have in excess is too little to wrap round.
        let mut total = V::splat(0).minus(V::splat(3 * SOLVED_WEIGHT));
        for j in 0..3 {
            in_every_house = in_every_house & boxes[j] & rows[j] & columns[j];
            total = total.plus(weight(bands[i][j], stacks[i][j]));
        }
        excess = excess | total;
    }
    let alive = in_every_house.equal_lanes(V::splat(ALL_DIGITS)) & !changes.emptied_lanes();
    let solved = alive & excess.equal_lanes(V::splat(0));
    Outcome { failed: !alive, solved, stalled: alive & !solved & changes.unchanged_lanes(), doubled: 0 }
}

/// Propagates one board to the end, with a box in each lane. The outcome is that of lane 0.
#[inline(always)]
pub(super) fn settle<S: Square>(board: &mut BoxBoard) -> Outcome {
    let mut boxes = board.boxes::<S>();
    let (mut rows, mut columns) = (across(&boxes), down(&boxes));
    loop {
        let before = boxes;
        boxes = revise(&before, band_neighbours(rows), stack_neighbours(columns));
        (rows, columns) = (across(&boxes), down(&boxes));
        let mut changes = Changes::new();
        changes.note(&before, &boxes);
        let complete = union(rows).equal_lanes(S::splat(ALL_DIGITS));
        if complete & !changes.emptied_lanes() != BOX_LANES {
            return Outcome { failed: 1, ..Outcome::default() };
        }
        if changes.unchanged_lanes() & BOX_LANES == BOX_LANES {
            break;
        }
    }
    board.set_boxes(&boxes);
    let solved = weight(rows, columns).equal_lanes(S::splat(SOLVED_WEIGHT)) == BOX_LANES;
    Outcome { solved: solved.into(), stalled: (!solved).into(), ..Outcome::default() }
}

/// The [`weight`] of a box where every digit has one place. A second place adds to it.
const SOLVED_WEIGHT: u16 = 2 * ALL_DIGITS;

#[inline(always)]
fn weight<V: Vector>(rows: Triads<V>, columns: Triads<V>) -> V {
    let [a, b, c] = three!(|line| rows[line].plus(columns[line]));
    a.plus(b).plus(c)
}

#[inline(always)]
fn other_two<V: Vector>(boxes: &[Triads<V>; 3], index: usize) -> Neighbours<V> {
    [boxes[(index + 1) % 3], boxes[(index + 2) % 3]]
}

/// A summary of what the rules did to some cells.
struct Changes<V> {
    removed: V,
    least: V,
}

impl<V: Vector> Changes<V> {
    #[inline(always)]
    fn new() -> Self {
        Self { removed: V::splat(0), least: V::splat(ALL_DIGITS) }
    }

    #[inline(always)]
    fn note(&mut self, before: &Cells<V>, after: &Cells<V>) {
        three!(|r| three!(|c| {
            self.removed = self.removed | before[r][c].without(after[r][c]);
            self.least = self.least.min(after[r][c]);
        }));
    }

    #[inline(always)]
    fn unchanged_lanes(&self) -> LaneSet {
        self.removed.equal_lanes(V::splat(0))
    }

    #[inline(always)]
    fn emptied_lanes(&self) -> LaneSet {
        self.least.equal_lanes(V::splat(0))
    }
}
