//! Bounds consistency, after López-Ortiz, Quimper, Tromp and van Beek (2003).

use super::attach_late_stage;
use crate::{Conflict, DeadEnd, Domains, Event, IntVar, Propagator, Setup, Status};

/// Pushes bounds out of the intervals that have as many variables inside as values.
#[derive(Clone, Default)]
pub(super) struct HallIntervals {
    vars: Vec<IntVar>,
    /// Each variable's minimum, and its maximum plus one, with its place; in ascending order.
    ends: [Vec<(i64, u32)>; 2],
    /// Per variable, where its two ends are among the `cuts`.
    ranks: Vec<[u32; 2]>,
    /// The distinct ends, with a sentinel at each side. Slot `i` is `cuts[i - 1]..cuts[i]`.
    cuts: Vec<i64>,
    slots: Vec<Slot>,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    room: i64,
    /// Leads up to the next slot with room, which points back to the one before it.
    spare: u32,
    /// Leads up to the end of the Hall interval, which points back to before its start.
    hall: u32,
}

/// The variable as it is (side 0), or mirrored so that its maximum becomes a minimum.
pub(super) fn facing(var: IntVar, side: usize) -> IntVar {
    if side == 0 { var } else { -var }
}

/// Follows links for as long as they lead up.
#[inline]
fn climb(slots: &mut [Slot], link: impl Fn(&mut Slot) -> &mut u32, mut at: u32) -> u32 {
    while *link(&mut slots[at as usize]) > at {
        at = *link(&mut slots[at as usize]);
    }
    at
}

/// Points the path from `at` to just before `end` at `target`.
#[inline]
fn relink(slots: &mut [Slot], link: impl Fn(&mut Slot) -> &mut u32, mut at: u32, end: u32, target: u32) {
    while at != end {
        at = std::mem::replace(link(&mut slots[at as usize]), target);
    }
}

impl HallIntervals {
    pub fn new(vars: Vec<IntVar>) -> Self {
        let order: Vec<_> = (0..vars.len() as u32).map(|place| (0, place)).collect();
        Self { ends: [order.clone(), order], ranks: vec![[0; 2]; vars.len()], vars, ..Self::default() }
    }

    fn rank(&mut self, domains: &Domains) {
        let [lows, highs] = &mut self.ends;
        lows.iter_mut().for_each(|(end, place)| *end = domains.min(self.vars[*place as usize]));
        highs.iter_mut().for_each(|(end, place)| *end = domains.max(self.vars[*place as usize]) + 1);
        lows.sort_unstable();
        highs.sort_unstable();
        self.cuts.clear();
        let mut last = lows[0].0 - 2;
        self.cuts.push(last);
        let mut record = |(end, place): (i64, u32), which: usize| {
            if end != last {
                last = end;
                self.cuts.push(end);
            }
            self.ranks[place as usize][which] = self.cuts.len() as u32 - 1;
        };
        let mut lows = lows.iter().peekable();
        for &high in highs.iter() {
            while let Some(&low) = lows.next_if(|low| low.0 <= high.0) {
                record(low, 0);
            }
            record(high, 1);
        }
        self.cuts.push(last + 2);
    }

    /// Raises the minimums as seen from `side`. True if one of them went on past a hole.
    fn raise<const SIDE: usize>(&mut self, domains: &mut Domains) -> Result<bool, Conflict> {
        let (count, top) = (self.vars.len(), self.cuts.len() as u32 - 1);
        let cuts = &self.cuts;
        let cut = |at: u32| if SIDE == 0 { cuts[at as usize] } else { 1 - cuts[(top - at) as usize] };
        self.slots.clear();
        self.slots.push(Slot::default());
        self.slots.extend((0..top).map(|at| Slot { room: cut(at + 1) - cut(at), spare: at, hall: at }));
        let (slots, mut skipped) = (&mut self.slots[..], false);
        for step in 0..count {
            let (_, place) = if SIDE == 0 { self.ends[1][step] } else { self.ends[0][count - 1 - step] };
            let [low, high] = self.ranks[place as usize];
            let (low, high) = if SIDE == 0 { (low, high) } else { (top - high, top - low) };
            let mut slot = climb(slots, |slot| &mut slot.spare, low + 1);
            let before = slots[slot as usize].spare;
            slots[slot as usize].room -= 1;
            if slots[slot as usize].room == 0 {
                slots[slot as usize].spare = slot + 1;
                slot = climb(slots, |slot| &mut slot.spare, slot + 1);
                slots[slot as usize].spare = before;
            }
            relink(slots, |slot| &mut slot.spare, low + 1, slot, slot);
            let slack = slots[slot as usize].room.cmp(&(cut(slot) - cut(high)));
            if slack.is_lt() {
                domains.note(((cut(high) - 1) << 1) as u64 | SIDE as u64);
                return Err(Conflict);
            }
            if slots[low as usize].hall > low {
                let end = climb(slots, |slot| &mut slot.hall, low);
                relink(slots, |slot| &mut slot.hall, low, end, end);
                let var = facing(self.vars[place as usize], SIDE);
                domains.note(((cut(end) - 1) << 1) as u64 | SIDE as u64);
                domains.set_min(var, cut(end))?;
                skipped |= domains.min(var) != cut(end);
            }
            if slack.is_eq() {
                let from = slots[high as usize].hall;
                relink(slots, |slot| &mut slot.hall, from, before - 1, high);
                slots[high as usize].hall = before - 1;
            }
        }
        Ok(skipped)
    }
}

impl Propagator for HallIntervals {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        attach_late_stage(setup, "AllDifferent (bounds)");
        self.vars.iter().for_each(|&var| setup.watch(var, Event::Bounds));
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        self.rank(domains);
        let skipped = self.raise::<0>(domains)? | self.raise::<1>(domains)?;
        Ok(if skipped { Status::Unfinished } else { Status::Fixpoint })
    }

    /// The note has the top of an interval with too many variables, and the side it was seen from.
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let (top, side) = (dead_end.note() as i64 >> 1, dead_end.note() as usize & 1);
        let vars = self.vars.iter().map(|&var| facing(var, side));
        let mut below: Vec<_> =
            vars.filter(|&var| dead_end.max(var) <= top).map(|var| (dead_end.min(var), var)).collect();
        below.sort_by_key(|&(min, _)| -min);
        let Some(last) = (0..below.len()).find(|&at| top - below[at].0 < at as i64) else {
            return dead_end.blame_all();
        };
        for &(_, var) in &below[..=last] {
            dead_end.blame(var.at_least(top + 1 - last as i64));
            dead_end.blame(var.at_most(top));
        }
    }
}
