//! Value elimination among very many variables.
//!
//! A search that hands out values from one end moves a bound of every open variable at each step,
//! and the trail has to keep each move. So the run of taken values at each end is kept here, and
//! most variables move past it only now and then.

use std::sync::Arc;

use super::bounds::facing;
use crate::constraints::toolkit::{TrailedBits, blame_taken};
use crate::{
    Changes, Conflict, DeadEnd, Domains, Event, IntVar, Priority, Propagator, Setup, Status, Trailed,
};

/// With no more open variables than this, each hears of every taken value at once.
pub(super) const CROWD: usize = 1024;
/// So do the first open variables, one for this many of a crowd, as branchers tend to take them next.
const PER_LEADER: usize = 32;
/// The others hear this often as a run grows to its full length, and whenever a bound of theirs moves.
const HEARINGS: usize = 32;
/// Marks the note of a variable that moved past a run. The bit below it is the side.
const PAST_RUN: u64 = 1 << 63;

/// The taken values from the least on, as seen from one side.
#[derive(Clone, Default)]
struct Run {
    start: i64,
    len: Trailed<usize>,
    /// The length that every open variable has heard of.
    heard: Trailed<usize>,
    /// The place of the variable that last took each value from the start on.
    owners: Vec<u32>,
}

#[derive(Clone)]
pub(super) struct Crowd {
    vars: Arc<[IntVar]>,
    crowd: usize,
    /// The places whose value has not been dealt with, and their number.
    open: TrailedBits,
    open_count: Trailed<usize>,
    runs: [Run; 2],
    changes: Changes,
    places: Vec<usize>,
}

impl Crowd {
    pub fn new(vars: &[IntVar], crowd: usize) -> Self {
        let (open, open_count, runs, changes, places) = Default::default();
        Self { vars: vars.into(), crowd, open, open_count, runs, changes, places }
    }

    /// Moves an open variable past both runs.
    #[inline]
    fn inform(&self, domains: &mut Domains, place: usize) -> Result<(), Conflict> {
        for (side, run) in self.runs.iter().enumerate() {
            domains.note(PAST_RUN | (side as u64) << 62 | place as u64);
            domains.set_min(facing(self.vars[place], side), run.start + domains.get(run.len) as i64)?;
        }
        Ok(())
    }

    /// Gives `value` to the variable at `place`, and keeps it from the others.
    fn take(&mut self, domains: &mut Domains, place: usize, value: i64) -> Result<(), Conflict> {
        self.open.remove(domains, place);
        domains.set(self.open_count, domains.get(self.open_count) - 1);
        let mut is_in_run = false;
        for (side, run) in self.runs.iter_mut().enumerate() {
            let at = ([value, -value][side] - run.start) as usize;
            let Some(owner) = run.owners.get_mut(at) else { continue };
            *owner = place as u32;
            let is_taken = |&at: &usize| {
                let owner = run.owners[at] as usize;
                !self.open.contains(domains, owner)
                    && domains.min(facing(self.vars[owner], side)) == run.start + at as i64
            };
            if at == domains.get(run.len) {
                let len = at + (at..run.owners.len()).take_while(is_taken).count();
                domains.set(run.len, len);
                is_in_run = true;
            }
        }
        if is_in_run && domains.get(self.open_count) > self.crowd {
            return Ok(());
        }
        domains.note(place as u64);
        self.open
            .try_each(domains, u64::MAX, |domains, other| domains.remove(self.vars[other], value).map(drop))
    }

    /// Tells the variables whose turn it is how far the runs have grown.
    fn announce(&self, domains: &mut Domains) -> Result<(), Conflict> {
        let unheard: usize = self.runs.iter().map(|run| domains.get(run.len) - domains.get(run.heard)).sum();
        let mut hearers = if unheard == 0 { 0 } else { self.crowd / PER_LEADER };
        if unheard > 0 && domains.get(self.open_count) <= self.crowd
            || unheard > (self.vars.len() / HEARINGS).max(2)
        {
            self.runs.iter().for_each(|run| domains.set(run.heard, domains.get(run.len)));
            hearers = usize::MAX;
        }
        let mut from = 0;
        while hearers > 0
            && let Some(place) = self.open.next(domains, from)
        {
            self.inform(domains, place)?;
            (from, hearers) = (place + 1, hearers - 1);
        }
        Ok(())
    }
}

impl Propagator for Crowd {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.name("AllDifferent (value)");
        setup.priority(Priority::new(4));
        self.changes = setup.watch_each(&*self.vars, Event::Bounds);
        self.open = TrailedBits::full(setup, self.vars.len());
        self.open_count = setup.trailed(self.vars.len());
        self.runs = [0, 1].map(|side| Run {
            start: self.vars.iter().map(|&var| setup.bounds(facing(var, side)).0).min().unwrap_or(0),
            len: setup.trailed(0),
            heard: setup.trailed(0),
            owners: vec![0; self.vars.len()],
        });
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        domains.take_changes(self.changes, &mut self.places);
        let open_before = domains.get(self.open_count);
        for at in 0..self.places.len() {
            let place = self.places[at];
            if self.open.contains(domains, place) {
                self.inform(domains, place)?;
                if let Some(value) = domains.value(self.vars[place]) {
                    self.take(domains, place, value)?;
                }
            }
        }
        if domains.get(self.open_count) != open_before {
            self.announce(domains)?;
        }
        Ok(Status::Unfinished)
    }

    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let (note, place) = (dead_end.note(), dead_end.note() as u32 as usize);
        if note & PAST_RUN == 0 {
            return blame_taken(dead_end, &self.vars, place);
        }
        let side = (note >> 62 & 1) as usize;
        let (var, run) = (facing(self.vars[place], side), &self.runs[side]);
        dead_end.blame_min(var);
        dead_end.blame_max(var);
        for value in dead_end.min(var)..=dead_end.max(var) {
            let owner = self.vars[run.owners[(value - run.start) as usize] as usize];
            dead_end.blame(facing(owner, side).is(value));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Consistency, Harness};

    #[test]
    fn agrees_with_brute_force() {
        for (crowd, claim) in [(0, Consistency::Checking), (2, Consistency::Forward)] {
            let harness = Harness::new(vec![1..=5; 5]).claims(claim).claims_sharp_explanations().rounds(100);
            let differ = |x: &[i64]| (0..x.len()).all(|at| !x[..at].contains(&x[at]));
            harness.check(|model, x| model.post(Crowd::new(x, crowd)), differ).unwrap();
        }
    }
}
