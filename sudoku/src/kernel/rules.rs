//! Propagation: singles, locked candidates and triads, one box at a time in every lane at once.

use super::boards::{ALL_DIGITS, Group};
use super::simd::{LaneSet, Vector};

/// An array of three, without the closure that `array::from_fn` would need (see `Job::run`).
macro_rules! three {
    (|$index:ident| $item:expr) => {
        [
            {
                let $index = 0usize;
                $item
            },
            {
                let $index = 1usize;
                $item
            },
            {
                let $index = 2usize;
                $item
            },
        ]
    };
}

/// A box's cells, by row and column.
type Cells<V> = [[V; 3]; 3];

/// The candidates of a band's or a stack's nine triads, by box and line.
type Chute<V> = [[V; 3]; 3];

pub(super) struct Triads<V> {
    bands: [Chute<V>; 3],
    stacks: [Chute<V>; 3],
}

impl<V: Vector> Triads<V> {
    #[inline(always)]
    pub fn of(group: &Group) -> Self {
        let none = [[[V::splat(0); 3]; 3]; 3];
        let mut triads = Self {
            bands: none,
            stacks: none,
        };
        for band in 0..3 {
            for stack in 0..3 {
                triads.publish(band, stack, &load(group, band, stack));
            }
        }
        triads
    }

    #[inline(always)]
    fn publish(&mut self, band: usize, stack: usize, cells: &Cells<V>) {
        self.bands[band][stack] = across(cells);
        self.stacks[stack][band] = down(cells);
    }

    #[inline(always)]
    pub fn sweep(&mut self, group: &mut Group) -> (V, V) {
        let mut removed = V::splat(0);
        let mut least = V::splat(ALL_DIGITS);
        for band in 0..3 {
            for stack in 0..3 {
                let before = load::<V>(group, band, stack);
                let rows = supported(&self.bands[band], stack);
                let columns = supported(&self.stacks[stack], band);
                let cells = three!(|r| three!(|c| before[r][c] & rows[r] & columns[c]));
                let cells = hidden_singles(&cells);
                let cells = naked_sets(&cells);
                self.publish(band, stack, &cells);
                for r in 0..3 {
                    for c in 0..3 {
                        removed = removed | before[r][c].without(cells[r][c]);
                        least = least.min(cells[r][c]);
                        group.set(3 * band + r, 3 * stack + c, cells[r][c]);
                    }
                }
            }
        }
        (removed, least)
    }

    /// The lanes where every digit still has a place in every house.
    #[inline(always)]
    pub fn complete_lanes(&self) -> LaneSet {
        let mut everywhere = V::splat(ALL_DIGITS);
        for i in 0..3 {
            for houses in [
                across(&self.bands[i]),
                down(&self.bands[i]),
                down(&self.stacks[i]),
            ] {
                everywhere = everywhere & houses[0] & houses[1] & houses[2];
            }
        }
        everywhere.equal_lanes(V::splat(ALL_DIGITS))
    }
}

#[inline(always)]
fn load<V: Vector>(group: &Group, band: usize, stack: usize) -> Cells<V> {
    three!(|r| three!(|c| group.get(3 * band + r, 3 * stack + c)))
}

#[inline(always)]
fn across<V: Vector>(cells: &Cells<V>) -> [V; 3] {
    three!(|r| cells[r][0] | cells[r][1] | cells[r][2])
}

#[inline(always)]
fn down<V: Vector>(cells: &Cells<V>) -> [V; 3] {
    three!(|c| cells[0][c] | cells[1][c] | cells[2][c])
}

#[inline(always)]
fn others<T: Copy>(items: &[T; 3], index: usize) -> (T, T) {
    (items[(index + 1) % 3], items[(index + 2) % 3])
}

#[inline(always)]
fn elsewhere<V: Vector>(lines: [V; 3]) -> [V; 3] {
    [
        lines[1] | lines[2],
        lines[0] | lines[2],
        lines[0] | lines[1],
    ]
}

#[inline(always)]
fn supported<V: Vector>(chute: &Chute<V>, position: usize) -> [V; 3] {
    let (a, b) = others(chute, position);
    three!(|line| {
        let ((a1, a2), (b1, b2)) = (others(&a, line), others(&b, line));
        (a1 & b2) | (a2 & b1)
    })
}

#[inline(always)]
fn hidden_singles<V: Vector>(cells: &Cells<V>) -> Cells<V> {
    let (rows, columns) = (elsewhere(across(cells)), elsewhere(down(cells)));
    three!(|r| three!(|c| {
        let only_here = cells[r][c].without(rows[r] | columns[c]);
        only_here.if_disjoint(only_here, cells[r][c], only_here)
    }))
}

#[inline(always)]
fn naked_sets<V: Vector>(cells: &Cells<V>) -> Cells<V> {
    let (zero, one) = (V::splat(0), V::splat(1));
    let singles = three!(|r| three!(|c| {
        let cell = cells[r][c];
        cell.if_disjoint(cell.minus(one), cell, zero)
    }));
    let rows = elsewhere(held(across(cells), across(&singles)));
    let columns = elsewhere(held(down(cells), down(&singles)));
    three!(|r| three!(|c| cells[r][c].without(rows[r] | columns[c])))
}

#[inline(always)]
fn held<V: Vector>(candidates: [V; 3], singles: [V; 3]) -> [V; 3] {
    three!(|i| candidates[i]
        .count()
        .if_disjoint(V::splat(!3), candidates[i], singles[i]))
}
