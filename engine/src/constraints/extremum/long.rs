use std::sync::Arc;

use super::blame::blame_extremum;
use crate::constraints::toolkit::Peaks;
use crate::{Changes, Conflict, DeadEnd, Domains, Event, IntVar, Propagator, Setup, Status};

/// The greatest of many variables. A run takes O(log n) for each one that changes.
#[derive(Clone)]
pub(super) struct LongExtremum {
    vars: Arc<[IntVar]>,
    result: IntVar,
    maximums: Peaks,
    changes: Changes,
    places: Vec<usize>,
}

impl LongExtremum {
    pub fn new(vars: &[IntVar], result: IntVar) -> Self {
        let (maximums, changes, places) = Default::default();
        Self { vars: vars.into(), result, maximums, changes, places }
    }
}

impl Propagator for LongExtremum {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.name("Extremum");
        self.changes = setup.watch_each(&*self.vars, Event::Bounds);
        setup.watch_flagged(self.result, Event::Bounds, 1);
        let maximums: Vec<i64> = self.vars.iter().map(|&var| setup.bounds(var).1).collect();
        self.maximums = Peaks::new(setup, &maximums);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let Self { vars, result, maximums, changes, places } = self;
        domains.take_changes(*changes, places);
        let mut low = IntVar::MIN;
        for &place in &*places {
            maximums.set(domains, place, domains.max(vars[place]));
            low = low.max(domains.min(vars[place]));
        }
        let mut changed = domains.set_min(*result, low)?;
        changed |= domains.set_max(*result, maximums.highest(domains))?;
        let (floor, ceiling) = (domains.min(*result), domains.max(*result));
        if low == ceiling && maximums.highest(domains) == ceiling {
            return Ok(Status::Entailed);
        }
        let mut from = 0;
        while let Some(place) = maximums.next_above(domains, from, ceiling) {
            changed |= domains.set_max(vars[place], ceiling)?;
            maximums.set(domains, place, domains.max(vars[place]));
            from = place + 1;
        }
        let first = maximums.next_above(domains, 0, floor - 1).ok_or(Conflict)?;
        if maximums.next_above(domains, first + 1, floor - 1).is_none() {
            changed |= domains.set_min(vars[first], floor)?;
        }
        // A bound that skips holes goes further than it was asked to.
        Ok(if changed { Status::Unfinished } else { Status::Fixpoint })
    }

    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        blame_extremum(dead_end, &self.vars, self.result);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Consistency, Harness};

    #[test]
    fn agrees_with_brute_force() {
        let harness = Harness::new([0..=5, 1..=4, -1..=3, 0..=5, 2..=6]).claims(Consistency::Bounds);
        let post = |model: &mut crate::Model, x: &[IntVar]| model.post(LongExtremum::new(&x[1..], x[0]));
        let holds = |x: &[i64]| x[1..].iter().max() == Some(&x[0]);
        harness.claims_sharp_explanations().rounds(150).check(post, holds).unwrap();
    }
}
