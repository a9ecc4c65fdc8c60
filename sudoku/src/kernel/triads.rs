//! A *triad* is the three cells that a box shares with a row or a column. All that a box needs to
//! know of the rest of the board is the candidates of the triads in line with it.

use super::box_board::Cells;
use crate::simd::{Square, Vector};

/// The candidates of a box's three parallel triads.
pub(super) type Triads<V> = [V; 3];

/// The triads of the other two boxes of a band, or of a stack.
pub(super) type Neighbours<V> = [Triads<V>; 2];

/// The triads along rows.
#[inline(always)]
pub(super) fn across<V: Vector>(cells: &Cells<V>) -> Triads<V> {
    three!(|r| union(cells[r]))
}

/// The triads along columns.
#[inline(always)]
pub(super) fn down<V: Vector>(cells: &Cells<V>) -> Triads<V> {
    three!(|c| cells[0][c] | cells[1][c] | cells[2][c])
}

#[inline(always)]
pub(super) fn union<V: Vector>([a, b, c]: [V; 3]) -> V {
    a | b | c
}

/// The digits that more than one of the triads has.
#[inline(always)]
pub(super) fn in_several<V: Vector>([a, b, c]: Triads<V>) -> V {
    a & b | (a | b) & c
}

/// For each triad, the candidates of the rest of its box.
#[inline(always)]
pub(super) fn rest_of_box<V: Vector>([a, b, c]: Triads<V>) -> [V; 3] {
    [b | c, a | c, a | b]
}

/// With a box in each lane, the rows of each box's neighbours.
#[inline(always)]
pub(super) fn band_neighbours<S: Square>(rows: Triads<S>) -> Neighbours<S> {
    let next = three!(|r| rows[r].next_across());
    [next, three!(|r| next[r].next_across())]
}

/// With a box in each lane, the columns of each box's neighbours.
#[inline(always)]
pub(super) fn stack_neighbours<S: Square>(columns: Triads<S>) -> Neighbours<S> {
    let next = three!(|c| columns[c].next_down());
    [next, three!(|c| next[c].next_down())]
}
