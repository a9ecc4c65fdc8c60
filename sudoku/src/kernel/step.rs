//! One step of every busy lane: propagate, and guess where that is not enough.

use super::branch::choose;
use super::lanes::{Lanes, each};
use super::propagate::{Outcome, settle, sweep};
use crate::simd::{Job, LANES, LaneSet, Square, Vector};

/// A sweep costs the same however few lanes are busy. Up to this many are faster one at a time.
const FEW_LANES: u32 = 6;

/// Advances the `busy` lanes. Those that its outcome calls `stalled` have made their guess.
pub(super) struct Step<'a> {
    pub lanes: &'a mut Lanes,
    pub busy: LaneSet,
}

impl Job for Step<'_> {
    type Output = Outcome;

    #[inline(always)]
    fn run<V: Vector, S: Square>(self) -> Outcome {
        let Self { lanes, busy } = self;
        let mut outcome = Outcome::default();
        if busy.count_ones() <= FEW_LANES {
            for lane in each(busy) {
                outcome.include(settle::<S>(lanes.current_mut::<S>(lane)), 1, lane);
            }
        } else {
            lanes.pack(busy);
            for group in 0..LANES / V::WIDTH {
                let first = group * V::WIDTH;
                let members = (busy >> first) & (LaneSet::MAX >> (LANES - V::WIDTH));
                if members != 0 {
                    outcome.include(sweep::<V>(lanes.group(first)), members, first);
                }
            }
        }
        for lane in each(outcome.stalled) {
            let is_leftmost = lanes.is_leftmost(lane) && !lanes.guesses_singly;
            let boxes = lanes.unpack::<S>(lane);
            let (first, second) = choose(&boxes, lanes.current(lane), is_leftmost);
            lanes.guess(lane, &boxes, first, second);
            outcome.doubled |= LaneSet::from(second.is_some()) << lane;
        }
        outcome
    }
}

impl Outcome {
    /// Adds the outcome of some `members` of the lanes that start from `first`.
    #[inline(always)]
    fn include(&mut self, part: Self, members: LaneSet, first: usize) {
        self.failed |= (part.failed & members) << first;
        self.solved |= (part.solved & members) << first;
        self.stalled |= (part.stalled & members) << first;
    }
}
