use std::marker::PhantomData;

use super::interval::Interval;
use crate::{Conflict, DeadEnd, Domains, Event, IntVar, Propagator, Setup, Status};

/// A relation between `N` integers.
pub(super) trait Operation<const N: usize>: Clone + Send + Sync + 'static {
    const NAME: &'static str;

    /// Parts of the intervals that hold all their solutions, or `None` if there are none.
    /// It is exact on single values, and narrower intervals never give wider parts.
    fn narrow(intervals: [Interval; N]) -> Option<[Interval; N]>;

    /// The propagator of this relation between `vars`.
    fn on_bounds(vars: [IntVar; N]) -> OnBounds<Self, N> {
        OnBounds { operation: PhantomData, vars, widest: [Interval::default(); N] }
    }
}

/// Keeps the bounds of an operation's variables.
#[derive(Clone)]
pub(super) struct OnBounds<O, const N: usize> {
    operation: PhantomData<O>,
    vars: [IntVar; N],
    /// The bounds before the search.
    widest: [Interval; N],
}

impl<O: Operation<N>, const N: usize> Propagator for OnBounds<O, N> {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        self.widest = self.vars.map(|var| {
            setup.watch(var, Event::Bounds);
            let (min, max) = setup.bounds(var);
            Interval { min, max }
        });
        setup.name(O::NAME);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let vars = self.vars;
        let before = vars.map(|var| Interval { min: domains.min(var), max: domains.max(var) });
        let after = O::narrow(before).ok_or(Conflict)?;
        if after == before {
            return Ok(Status::Fixpoint);
        }
        for (var, interval) in vars.into_iter().zip(after) {
            domains.set_min(var, interval.min)?;
            domains.set_max(var, interval.max)?;
        }
        Ok(Status::Unfinished)
    }

    /// Blames each bound without which the intervals would no longer be refuted.
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let vars = self.vars;
        let mut kept = vars.map(|var| Interval { min: dead_end.min(var), max: dead_end.max(var) });
        if O::narrow(kept).is_some() {
            return dead_end.blame_all();
        }
        for (place, var) in vars.into_iter().enumerate() {
            for is_upper in [false, true] {
                let (mut wider, widest) = (kept, self.widest[place]);
                let bound = if is_upper {
                    var.at_most(std::mem::replace(&mut wider[place].max, widest.max))
                } else {
                    var.at_least(std::mem::replace(&mut wider[place].min, widest.min))
                };
                if wider == kept || dead_end.assumed().is_some_and(|atom| atom.entails(bound)) {
                    continue;
                }
                match O::narrow(wider) {
                    None => kept = wider,
                    Some(_) => dead_end.blame(bound),
                }
            }
        }
    }
}
