use super::Scope;
use crate::constraints::toolkit::{LONG, TrailedBits, flag};
use crate::{Changes, Conflict, DeadEnd, Domains, Event, Propagator, Setup, Status, Trailed};

/// Counts the variables that must and that may take the value, once it is fixed.
#[derive(Clone)]
pub(super) struct Tally {
    of: Scope,
    /// The variables that may take the value, and may not.
    open: TrailedBits,
    least: Trailed<i64>,
    most: Trailed<i64>,
    /// Only for a long list: a short one has a flag for each variable.
    changes: Changes,
    places: Vec<usize>,
}

impl Tally {
    pub fn new(of: Scope) -> Self {
        let (open, least, most, changes, places) = Default::default();
        Self { of, open, least, most, changes, places }
    }

    /// Counts an open variable, if it now must or cannot take `value`.
    #[inline]
    fn count(&self, domains: &mut Domains, place: usize, value: i64) {
        let var = self.of.vars[place];
        let (cell, step) = match domains.contains(var, value) {
            false => (self.most, -1),
            true if domains.is_fixed(var) => (self.least, 1),
            true => return,
        };
        domains.set(cell, domains.get(cell) + step);
        self.open.remove(domains, place);
    }
}

impl Propagator for Tally {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        let Scope { vars, value, count } = &self.of;
        setup.name("Occurrences");
        setup.restrict(*count, &(0..=vars.len() as i64).into());
        setup.watch(*value, Event::Fixed);
        setup.watch_flagged(*count, Event::Bounds, flag(vars.len()));
        let (low, high) = setup.bounds(*value);
        if vars.len() > LONG {
            self.changes = setup.watch_each(vars, Event::Domain);
        } else {
            for (place, &var) in vars.iter().enumerate() {
                let (min, max) = setup.bounds(var);
                if min <= high && low <= max {
                    setup.watch_flagged(var, Event::Domain, flag(place));
                }
            }
        }
        self.open = TrailedBits::full(setup, vars.len());
        (self.least, self.most) = (setup.trailed(0), setup.trailed(vars.len() as i64));
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let (vars, count) = (&self.of.vars, self.of.count);
        let Some(value) = domains.value(self.of.value) else { return Ok(Status::Fixpoint) };
        if vars.len() > LONG {
            domains.take_changes(self.changes, &mut self.places);
            for &place in &self.places {
                if self.open.contains(domains, place) {
                    self.count(domains, place, value);
                }
            }
        } else {
            self.open.try_each(domains, domains.flags(), |domains, place| {
                self.count(domains, place, value);
                Ok::<_, Conflict>(())
            })?;
        }
        let (least, most) = (domains.get(self.least), domains.get(self.most));
        domains.set_min(count, least)?;
        domains.set_max(count, most)?;
        let all = domains.min(count) == most;
        if !all && domains.max(count) > least {
            return Ok(Status::Fixpoint);
        }
        self.open.try_each(domains, u64::MAX, |domains, place| {
            if all { domains.fix(vars[place], value) } else { domains.remove(vars[place], value) }.map(drop)
        })?;
        Ok(Status::Entailed)
    }

    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let value = dead_end.min(self.of.value);
        dead_end.blame(self.of.value.is(value));
        if !self.of.blame_too_many(dead_end, value) {
            self.of.blame_too_few(dead_end, value);
        }
    }
}
