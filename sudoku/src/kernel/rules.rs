//! The rules, as they apply to one box.
//!
//! What a rule removes from a board it also removes from that board with fewer candidates, unless
//! it finds a contradiction there. So propagation ends in the same state whatever the order of the
//! boxes, and a puzzle has one search tree however it is scheduled. A new rule must keep this.

use super::box_board::{Cells, least_cell};
use super::triads::{Neighbours, Triads, across, down, in_several, rest_of_box, union};
use crate::simd::{ALL_DIGITS, Vector};

/// Applies every rule once. Returns the cells and their health, which is positive unless the rules
/// have met a contradiction.
#[inline(always)]
pub(super) fn revise<V: Vector>(
    cells: &Cells<V>,
    band: Neighbours<V>,
    stack: Neighbours<V>,
) -> (Cells<V>, V) {
    let (rows, columns) = (allowed_by(band), allowed_by(stack));
    let cells = three!(|r| three!(|c| cells[r][c] & rows[r] & columns[c]));

    // A digit with one place in the box takes it. It is then a single, unless it has none or shares it.
    let repeated = in_several(across(&cells)) | in_several(down(&cells));
    let cells = three!(|r| three!(|c| cells[r][c].without(repeated).or_if_zero(cells[r][c])));
    let singles = three!(|r| three!(|c| cells[r][c].if_single()));
    let housed = (repeated | union(across(&singles))).minus(V::splat(ALL_DIGITS - 1));

    // Digits that some cells of the box must hold leave its other cells.
    let (rows, row_margin) = held_elsewhere(across(&cells), across(&singles));
    let (columns, column_margin) = held_elsewhere(down(&cells), down(&singles));
    let cells = three!(|r| three!(|c| cells[r][c].without(rows[r] | columns[c])));
    let supplied = row_margin.min(column_margin).minus(V::splat((V::NO_MARGIN - 1) as u16));
    (cells, housed.min(supplied).min(least_cell(&cells)))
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

/// For each triad, the digits that the other two must hold: as naked singles, as a naked triple
/// in one of them, or as six digits in both, which is a hidden triple in this one.
/// With them comes the least margin that three or six of those cells have of digits.
#[inline(always)]
fn held_elsewhere<V: Vector>(candidates: Triads<V>, singles: Triads<V>) -> ([V; 3], V) {
    let ones = three!(|line| candidates[line].if_at_most::<3>(singles[line]));
    let (rest, by_one) = (rest_of_box(candidates), rest_of_box(three!(|line| ones[line].0)));
    let twos = three!(|line| rest[line].if_at_most::<6>(by_one[line]));
    let [a, b, c] = three!(|line| ones[line].1.min(twos[line].1));
    (three!(|line| twos[line].0), a.min(b).min(c))
}
