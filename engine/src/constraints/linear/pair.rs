//! Comparisons of two views, which need no arithmetic.

use crate::constraints::toolkit::blame_exceeds;
use crate::{Conflict, DeadEnd, Domains, Event, IntVar, Propagator, Setup, Status};

/// The most values that a domain may have for an equality to go through them.
const MAX_FILTERED: u64 = 1 << 13;

/// If `high` lies wholly above `low`, blames a bound of each, as weak as the assumption allows.
pub(in crate::constraints) fn blame_above(dead_end: &mut DeadEnd<'_>, high: IntVar, low: IntVar) -> bool {
    let (min, max) = (dead_end.min(high), dead_end.max(low));
    if min > max {
        blame_exceeds(dead_end, high, 0, low);
    }
    min > max
}

/// `x ≤ y`.
#[derive(Clone)]
pub(super) struct AtMost(pub IntVar, pub IntVar);

impl Propagator for AtMost {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.watch(self.0, Event::Min);
        setup.watch(self.1, Event::Max);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let Self(x, y) = *self;
        domains.set_max(x, domains.max(y))?;
        domains.set_min(y, domains.min(x))?;
        Ok(if domains.max(x) <= domains.min(y) { Status::Entailed } else { Status::Fixpoint })
    }

    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        if !blame_above(dead_end, self.0, self.1) {
            dead_end.blame_all();
        }
    }

    fn verdict(&mut self, domains: &mut Domains) -> Option<bool> {
        let Self(x, y) = *self;
        if domains.min(x) > domains.max(y) {
            Some(false)
        } else {
            (domains.max(x) <= domains.min(y)).then_some(true)
        }
    }
}

/// `x = y`.
#[derive(Clone)]
pub(super) struct Equal(pub IntVar, pub IntVar);

/// Removes from `var` the values that `other` lacks, given that their bounds are the same.
fn filter(domains: &mut Domains, var: IntVar, other: IntVar) -> Result<(), Conflict> {
    let mut from = domains.min(var);
    let has_holes = domains.size(other) <= domains.max(other).abs_diff(from);
    if has_holes && domains.size(var) <= MAX_FILTERED {
        while let Some(base) = domains.next_value(var, from) {
            domains.remove_word(var, base, !domains.word(other, base))?;
            from = base + 64;
        }
    }
    Ok(())
}

impl Propagator for Equal {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.watch(self.0, Event::Domain);
        setup.watch(self.1, Event::Domain);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let Self(x, y) = *self;
        for (a, b) in [(x, y), (y, x)] {
            if let Some(value) = domains.value(a) {
                return domains.fix(b, value).map(|_| Status::Entailed);
            }
        }
        for (a, b) in [(x, y), (y, x)] {
            domains.set_min(a, domains.min(b))?;
            domains.set_max(a, domains.max(b))?;
        }
        if (domains.min(x), domains.max(x)) != (domains.min(y), domains.max(y)) {
            return Ok(Status::Unfinished);
        }
        filter(domains, x, y)?;
        filter(domains, y, x)?;
        Ok(Status::Fixpoint)
    }

    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let Self(x, y) = *self;
        let assumed = dead_end.assumed();
        let fixed = [(x, y), (y, x)].into_iter().find_map(|(a, b)| {
            let value = dead_end.value(a).filter(|&value| !dead_end.contains(b, value))?;
            Some([a.is(value), b.is_not(value)])
        });
        // A narrowing of single values is put down to single values, and one of bounds to bounds.
        let is_about_values = fixed.is_some_and(|atoms| atoms.iter().any(|&atom| Some(atom) == assumed));
        if !is_about_values && (blame_above(dead_end, x, y) || blame_above(dead_end, y, x)) {
            return;
        }
        match fixed {
            Some(atoms) => atoms.into_iter().for_each(|atom| dead_end.blame(atom)),
            None => [x, y].into_iter().for_each(|var| dead_end.blame_domain(var)),
        }
    }

    fn verdict(&mut self, domains: &mut Domains) -> Option<bool> {
        let Self(x, y) = *self;
        for (a, b) in [(x, y), (y, x)] {
            if let Some(value) = domains.value(a) {
                return if domains.contains(b, value) {
                    domains.is_fixed(b).then_some(true)
                } else {
                    Some(false)
                };
            }
        }
        let mut from = domains.min(x);
        while let Some(base) = domains.next_value(y, from) {
            if domains.word(x, base) & domains.word(y, base) != 0 {
                return None;
            }
            let Some(next) = domains.next_value(x, base + 64) else { break };
            from = next;
        }
        Some(false)
    }
}
