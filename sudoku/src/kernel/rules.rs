//! The rules, as they apply to one box.
//!
//! What a rule removes from a board it also removes from that board with fewer candidates, unless
//! it finds a contradiction there. So propagation ends in the same state whatever the order of the
//! boxes, and a puzzle has one search tree however it is scheduled. A new rule must keep this.

use super::box_board::Cells;
use super::triads::{Neighbours, Triads, across, down, in_several, rest_of_box};
use crate::simd::Vector;

/// Applies every rule once. A contradiction leaves a cell without a digit, or a digit without a
/// cell, now or in a later round.
#[inline(always)]
pub(super) fn revise<V: Vector>(cells: &Cells<V>, band: Neighbours<V>, stack: Neighbours<V>) -> Cells<V> {
    let (rows, columns) = (allowed_by(band), allowed_by(stack));
    let cells = three!(|r| three!(|c| cells[r][c] & rows[r] & columns[c]));
    naked_sets(&hidden_singles(&cells))
}

/// A digit may take a line of this box only if the other two boxes can give it the other two
/// lines. This is pointing and claiming, and it carries singles along rows and columns too.
#[inline(always)]
fn allowed_by<V: Vector>([a, b]: Neighbours<V>) -> Triads<V> {
    three!(|line| {
        let (second, third) = ((line + 1) % 3, (line + 2) % 3);
        (a[second] & b[third]) | (a[third] & b[second])
    })
}

/// A digit with one place in the box takes it. Of two such digits in a cell, one is lost.
#[inline(always)]
fn hidden_singles<V: Vector>(cells: &Cells<V>) -> Cells<V> {
    let repeated = in_several(across(cells)) | in_several(down(cells));
    three!(|r| three!(|c| {
        let only_here = cells[r][c].without(repeated);
        let lowest = only_here.without(only_here.minus(V::splat(1)));
        lowest.or_if_zero(cells[r][c])
    }))
}

/// Digits that some cells of the box must hold leave its other cells.
#[inline(always)]
fn naked_sets<V: Vector>(cells: &Cells<V>) -> Cells<V> {
    let singles = three!(|r| three!(|c| cells[r][c].if_single()));
    let rows = held_elsewhere(across(cells), across(&singles));
    let columns = held_elsewhere(down(cells), down(&singles));
    three!(|r| three!(|c| cells[r][c].without(rows[r] | columns[c])))
}

/// For each triad, the digits that the other two must hold: as naked singles, as a naked triple
/// in one of them, or as six digits in both, which is a hidden triple in this one.
#[inline(always)]
fn held_elsewhere<V: Vector>(candidates: Triads<V>, singles: Triads<V>) -> [V; 3] {
    let by_one = rest_of_box(three!(|line| held::<V, 3>(candidates[line], singles[line])));
    let rest = rest_of_box(candidates);
    three!(|line| held::<V, 6>(rest[line], by_one[line]))
}

/// All the `candidates` of some cells if they have none to spare, and else those `known` among them.
#[inline(always)]
fn held<V: Vector, const CELLS: u16>(candidates: V, known: V) -> V {
    let (too_few, spare) = candidates.compare_count::<CELLS>();
    // With too few they claim every digit, which starves the other cells.
    known | (candidates | too_few).without(spare)
}
