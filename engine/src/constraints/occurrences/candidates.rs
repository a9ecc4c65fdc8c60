use super::Scope;
use crate::constraints::toolkit::{Rest, blame_as_is};
use crate::{Conflict, DeadEnd, Domains, Event, IntVar, Priority, Propagator, Setup, Status};

/// The most candidates that are tested one by one.
const MAX_TESTED: u64 = 64;

/// Narrows the value and the count while the value is open.
#[derive(Clone)]
pub(super) struct Candidates(Scope, Rest);

impl Candidates {
    pub fn new(of: Scope) -> Self {
        Self(of, Rest::default())
    }

    fn test_each(&self, domains: &mut Domains) -> Result<(), Conflict> {
        let Scope { vars, value, count } = &self.0;
        let (mut lowest, mut highest, mut from) = (i64::MAX, 0, IntVar::MIN);
        while let Some(candidate) = domains.next_value(*value, from) {
            let takers = vars.iter().filter(|&&var| domains.contains(var, candidate));
            let (least, most) = takers
                .fold((0, 0), |(least, most), &var| (least + i64::from(domains.is_fixed(var)), most + 1));
            if domains.next_value(*count, least).is_some_and(|next| next <= most) {
                (lowest, highest) = (lowest.min(least), highest.max(most));
            } else {
                domains.remove(*value, candidate)?;
            }
            from = candidate + 1;
        }
        domains.set_min(*count, lowest)?;
        domains.set_max(*count, highest).map(drop)
    }

    fn test_bounds(&self, domains: &mut Domains) -> Result<(), Conflict> {
        let Scope { vars, value, count } = &self.0;
        let (min, max) = (domains.min(*value), domains.max(*value));
        let takers = vars.iter().filter(|&&var| domains.next_value(var, min).is_some_and(|next| next <= max));
        domains.set_max(*count, takers.count() as i64)?;
        if domains.min(*count) > 0 {
            let first = vars.iter().filter_map(|&var| domains.next_value(var, min)).min();
            let last = vars.iter().filter_map(|&var| domains.next_value(-var, -max)).min();
            domains.set_min(*value, first.ok_or(Conflict)?)?;
            domains.set_max(*value, -last.ok_or(Conflict)?)?;
        }
        Ok(())
    }
}

impl Propagator for Candidates {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        let Scope { vars, value, count } = &self.0;
        setup.name("Occurrences (open value)");
        self.1 = Rest::new(setup);
        setup.priority(Priority::QUADRATIC);
        vars.iter().chain([value, count]).for_each(|&var| setup.watch(var, Event::Domain));
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        match domains.size(self.0.value) {
            1 => return Ok(Status::Entailed),
            _ if self.1.goes_on(domains, self.0.vars.len()) => return Ok(Status::Fixpoint),
            2..=MAX_TESTED => self.test_each(domains)?,
            _ => self.test_bounds(domains)?,
        }
        self.1.end(domains);
        Ok(Status::Unfinished)
    }

    /// No candidate can occur as often as the count says. Too many get the default explanation.
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let next = |from| dead_end.next_value(self.0.value, from);
        let candidates = std::iter::successors(next(IntVar::MIN), |candidate| next(candidate + 1));
        let candidates: Vec<i64> = candidates.take(MAX_TESTED as usize + 1).collect();
        if candidates.len() as u64 > MAX_TESTED {
            return dead_end.blame_all();
        }
        blame_as_is(dead_end, self.0.value);
        candidates.into_iter().for_each(|candidate| self.0.blame_miscount(dead_end, candidate));
    }
}
