//! Variables whose bounds lie apart need a value each (Beldiceanu, 2001).

use crate::constraints::toolkit::{MAX_HOLED, Snapshot};
use crate::statement::Vars;
use crate::{Conflict, DeadEnd, Domains, Event, IntVar, Priority, Propagator, Setup, Status};

#[derive(Clone, Copy)]
struct Span {
    min: i64,
    max: i64,
    var: IntVar,
}

#[derive(Clone)]
pub(super) struct Fewest {
    vars: Vars,
    count: IntVar,
    /// As many variables as lie apart: the lowest such, and the lowest among the negated variables.
    rising: Vec<Span>,
    falling: Vec<Span>,
}

/// Fills `apart` with as many of `vars` as lie apart, each ending as low as can be.
fn gather(snapshot: &impl Snapshot, vars: impl Iterator<Item = IntVar>, apart: &mut Vec<Span>) {
    apart.clear();
    apart.extend(vars.map(|var| Span { min: snapshot.min(var), max: snapshot.max(var), var }));
    apart.sort_unstable_by_key(|span| span.max);
    apart.dedup_by(|span, last| span.min <= last.max);
}

impl Fewest {
    pub fn new(vars: Vars, count: IntVar) -> Self {
        Self { vars, count, rising: Vec::new(), falling: Vec::new() }
    }

    /// With no value to spare, the `place`th lies from this to the end of the `place`th rising span.
    fn floor(&self, place: usize) -> i64 {
        -self.falling[self.falling.len() - 1 - place].max
    }

    /// Takes from `var` the values that lie in the gaps between those windows.
    fn confine(&self, domains: &mut Domains, var: IntVar) -> Result<(), Conflict> {
        let makes_holes = domains.size(var) <= MAX_HOLED;
        let mut next = Some(domains.min(var));
        while let Some(value) = next {
            let place = self.rising.partition_point(|span| span.max < value);
            let floor = if place < self.rising.len() { self.floor(place) } else { IntVar::MAX + 1 };
            let mut from = floor;
            if value >= floor {
                from = self.rising[place].max + 1;
            } else if value == domains.min(var) {
                domains.set_min(var, floor)?;
            } else if domains.max(var) < floor {
                domains.set_max(var, self.rising[place - 1].max)?;
            } else if makes_holes {
                domains.remove(var, value)?;
                from = value + 1;
            }
            next = domains.next_value(var, from);
        }
        Ok(())
    }
}

impl Propagator for Fewest {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.name("DistinctCount (fewest)");
        setup.priority(Priority::QUADRATIC);
        setup.watch(self.count, Event::Max);
        self.vars.iter().for_each(|&var| setup.watch(var, Event::Bounds));
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        gather(domains, self.vars.iter().copied(), &mut self.rising);
        domains.set_min(self.count, self.rising.len() as i64)?;
        if domains.max(self.count) == self.rising.len() as i64 {
            gather(domains, self.vars.iter().map(|&var| -var), &mut self.falling);
            // The count may be one of the variables, which has then just moved.
            if self.falling.len() == self.rising.len() {
                self.vars.iter().try_for_each(|&var| self.confine(domains, var))?;
            }
        }
        Ok(Status::Unfinished)
    }

    /// One more variable than the count lies in a stretch of its own.
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        gather(dead_end, self.vars.iter().copied(), &mut self.rising);
        let most = dead_end.max(self.count);
        let Some(apart) = self.rising.get(..(most + 1).max(0) as usize) else { return dead_end.blame_all() };
        dead_end.blame(self.count.at_most(apart.len() as i64 - 1));
        for (place, span) in apart.iter().enumerate() {
            let floor = place.checked_sub(1).map(|before| apart[before].max + 1);
            if floor == Some(span.max) && place + 1 < apart.len() {
                dead_end.blame(span.var.is(span.max));
                continue;
            }
            floor.into_iter().for_each(|floor| dead_end.blame(span.var.at_least(floor)));
            if place + 1 < apart.len() {
                dead_end.blame(span.var.at_most(span.max));
            }
        }
    }
}
