//! One step of every lane: propagate, then say what the search should do next.

use super::boards::{Boards, Group};
use super::rules::Triads;
use super::simd::{Job, LANES, LaneSet, Vector, Words};

#[derive(Default)]
pub(super) struct Outcome {
    pub failed: LaneSet,
    pub solved: LaneSet,
    pub stalled: LaneSet,
    pub branch_cells: Words,
}

pub(super) struct Step<'a> {
    pub boards: &'a mut Boards,
    pub busy: LaneSet,
}

impl Job for Step<'_> {
    type Output = Outcome;

    #[inline(always)]
    fn run<V: Vector>(self) -> Outcome {
        let mut outcome = Outcome::default();
        for index in 0..LANES / V::WIDTH {
            let first = index * V::WIDTH;
            let busy = self.busy >> first & LaneSet::MAX >> (LANES - V::WIDTH);
            if busy == 0 {
                continue;
            }
            let mut group = self.boards.group(first);
            let mut triads = Triads::<V>::of(&group);
            let (removed, least) = triads.sweep(&mut group);
            let quiet = removed.equal_lanes(V::splat(0));
            let alive = busy & triads.complete_lanes() & !least.equal_lanes(V::splat(0));
            outcome.failed |= (busy & !alive) << first;
            if alive & quiet != 0 {
                let best = choose::<V>(&group);
                let solved = (best & V::splat(0xf000)).equal_lanes(V::splat(0xf000));
                (best & V::splat(127)).store(&mut outcome.branch_cells.0[first..]);
                outcome.solved |= (alive & quiet & solved) << first;
                outcome.stalled |= (alive & quiet & !solved) << first;
            }
        }
        outcome
    }
}

#[inline(always)]
fn choose<V: Vector>(group: &Group) -> V {
    let mut best = V::splat(u16::MAX);
    let mut index = V::splat(0);
    for row in 0..9 {
        for column in 0..9 {
            let count = group.get::<V>(row, column).count();
            best = best.min(count.minus(V::splat(2)).shift_left(12) | index);
            index = index.plus(V::splat(1));
        }
    }
    best
}
