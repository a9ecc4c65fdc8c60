//! Sums of many terms, whose slack is kept up term by term.

use std::cmp::Reverse;
use std::sync::Arc;

use super::term::{Number, Term};
use crate::constraints::toolkit::Peaks;
use crate::{Changes, Conflict, DeadEnd, Domains, Event, Propagator, Setup, Status, Trailed};

/// Rounding can creep across a huge domain, so a run makes only this many passes.
const PASSES: usize = 4;

/// The sum is at most its bound, or equals it. A run takes O(log n) for each term that changes.
#[derive(Clone)]
pub(super) struct LongSum {
    terms: Arc<[Term]>,
    bound: i128,
    is_equation: bool,
    /// Each variable's minimum and maximum, as the slacks have them.
    counted: Arc<[[Trailed<i64>; 2]]>,
    /// Each term's range, or `i64::MAX` if it is more.
    ranges: Peaks,
    /// The bound less the least sum, and the greatest sum less the bound.
    slacks: [WideCell; 2],
    changes: Changes,
    places: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
struct WideCell(Trailed<i64>, Trailed<u64>);

impl WideCell {
    fn new(setup: &mut Setup<'_>, value: i128) -> Self {
        Self(setup.trailed((value >> 64) as i64), setup.trailed(value as u64))
    }

    #[inline]
    fn get(self, domains: &Domains) -> i128 {
        i128::from(domains.get(self.0)) << 64 | i128::from(domains.get(self.1))
    }

    #[inline]
    fn lower(self, domains: &mut Domains, by: i128) {
        let value = self.get(domains) - by;
        if domains.get(self.0) != (value >> 64) as i64 {
            domains.set(self.0, (value >> 64) as i64);
        }
        domains.set(self.1, value as u64);
    }
}

impl LongSum {
    pub fn new(terms: &[Term], bound: i128, is_equation: bool) -> Self {
        Self {
            terms: terms.into(),
            bound,
            is_equation,
            counted: Arc::default(),
            ranges: Peaks::default(),
            slacks: Default::default(),
            changes: Changes::default(),
            places: Vec::new(),
        }
    }

    /// Brings the slacks up to date with one term.
    #[inline]
    fn count(&self, domains: &mut Domains, place: usize) {
        let term = &self.terms[place];
        let bounds = [domains.min(term.var), domains.max(term.var)];
        for (side, &cell) in self.counted[place].iter().enumerate() {
            let moved = (bounds[side] - domains.get(cell)).abs();
            if moved != 0 {
                domains.set(cell, bounds[side]);
                self.slacks[side].lower(domains, term.times(moved));
            }
        }
        self.ranges.set(domains, place, term.weight.saturating_mul(bounds[1] - bounds[0]));
    }

    fn count_changes(&mut self, domains: &mut Domains) {
        domains.take_changes(self.changes, &mut self.places);
        self.places.iter().for_each(|&place| self.count(domains, place));
    }

    /// The least slack that the constraint cares about.
    #[inline]
    fn tighter(&self, domains: &Domains) -> i128 {
        let up = self.slacks[0].get(domains);
        if self.is_equation { up.min(self.slacks[1].get(domains)) } else { up }
    }

    /// Narrows each term that is wider than a slack. True if there was one.
    fn pass(&self, domains: &mut Domains) -> Result<bool, Conflict> {
        let (mut from, mut narrowed) = (0, false);
        loop {
            let tighter = self.tighter(domains);
            if tighter < 0 {
                return Err(Conflict);
            }
            let Some(place) = self.ranges.next_above(domains, from, tighter.narrow().min(i64::MAX - 1))
            else {
                return Ok(narrowed);
            };
            let term = &self.terms[place];
            // The slacks go with the bounds that were counted.
            let [min, max] = self.counted[place].map(|cell| domains.get(cell));
            let [up, down] = self.slacks.map(|slack| slack.get(domains));
            narrowed |= domains.set_max(term.var, min.saturating_add(term.steps(up)))?;
            if self.is_equation {
                narrowed |= domains.set_min(term.var, max.saturating_sub(term.steps(down)))?;
            }
            self.count(domains, place);
            from = place + 1;
        }
    }
}

impl Propagator for LongSum {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        let (name, event) =
            if self.is_equation { ("SumEquals", Event::Bounds) } else { ("SumAtMost", Event::Min) };
        setup.name(name);
        self.changes = setup.watch_each(self.terms.iter().map(|term| term.var), event);
        let (mut up, mut down, mut ranges) = (self.bound, -self.bound, Vec::new());
        let counted = self.terms.iter().map(|term| {
            let (min, max) = setup.bounds(term.var);
            (up, down) = (up - term.times::<i128>(min), down + term.times::<i128>(max));
            ranges.push(term.weight.saturating_mul(max - min));
            [min, max].map(|bound| setup.trailed(bound))
        });
        self.counted = counted.collect();
        self.ranges = Peaks::new(setup, &ranges);
        self.slacks = [up, down].map(|slack| WideCell::new(setup, slack));
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        self.count_changes(domains);
        if !self.is_equation {
            self.pass(domains)?;
            return Ok(if self.slacks[1].get(domains) <= 0 { Status::Entailed } else { Status::Fixpoint });
        }
        for _ in 0..PASSES {
            if !self.pass(domains)? {
                return Ok(Status::Fixpoint);
            }
        }
        Ok(Status::Unfinished)
    }

    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let terms = self.terms.iter();
        let is_explained = blame_earliest(dead_end, terms.clone().copied(), self.bound)
            || self.is_equation && blame_earliest(dead_end, terms.map(Term::negated), -self.bound);
        if !is_explained {
            dead_end.blame_all();
        }
    }

    fn verdict(&mut self, domains: &mut Domains) -> Option<bool> {
        self.count_changes(domains);
        if self.tighter(domains) < 0 {
            return Some(false);
        }
        let holds = if self.is_equation {
            self.ranges.highest(domains) == 0
        } else {
            self.slacks[1].get(domains) <= 0
        };
        holds.then_some(true)
    }
}

/// If the least sum of `terms` exceeds `bound`, blames lower bounds that are enough for that.
///
/// The excess pays first for leaving terms out and then for weakening bounds, the latest first,
/// as a nogood of early facts jumps back further.
fn blame_earliest(dead_end: &mut DeadEnd<'_>, terms: impl Iterator<Item = Term>, bound: i128) -> bool {
    let (mut spare, mut raised) = (-bound - 1, Vec::new());
    for term in terms {
        let min = dead_end.min(term.var);
        spare += term.times::<i128>(min);
        if min > term.min {
            raised.extend(dead_end.moment(term.var.at_least(min)).map(|moment| (moment, term, min)));
        }
    }
    if spare < 0 {
        return false;
    }
    raised.sort_unstable_by_key(|&(moment, ..)| Reverse(moment));
    raised.retain(|(_, term, min)| {
        let gain: i128 = term.times(min - term.min);
        let is_needed = gain > spare;
        spare -= if is_needed { 0 } else { gain };
        is_needed
    });
    for (_, term, min) in raised {
        let steps = term.steps(spare);
        spare -= term.times::<i128>(steps);
        dead_end.blame(term.var.at_least(min - steps));
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::propagation::Conditional;
    use crate::testing::{Consistency, Harness};
    use crate::{IntSet, IntVar};

    fn check(values: IntSet, weights: &[i64], bound: i128, equation: Consistency) {
        let sum = |x: &[IntVar], is_equation| {
            let (min, max) = values.bounds().unwrap();
            let terms = x.iter().zip(weights).map(|(&var, &weight)| Term { var, weight, min, max });
            LongSum::new(&terms.collect::<Vec<_>>(), bound, is_equation)
        };
        let holds = |x: &[i64], is_equation: bool| {
            let total: i128 = x.iter().zip(weights).map(|(&x, &w)| i128::from(x) * i128::from(w)).sum();
            total == bound || total < bound && !is_equation
        };
        let domains = vec![values.clone(); weights.len()];
        for (is_equation, claim) in [(false, Consistency::Domain), (true, equation)] {
            let harness = Harness::new(domains.clone()).claims(claim).claims_sharp_explanations();
            harness.check(|model, x| model.post(sum(x, is_equation)), |x| holds(x, is_equation)).unwrap();
            let claim = if is_equation { Consistency::Checking } else { claim };
            let harness = Harness::new([&[(0..=1).into()], &domains[..]].concat()).claims(claim).rounds(30);
            let guarded = |x: &[IntVar]| Conditional::new(&[x[0].at_least(1)], sum(&x[1..], is_equation));
            harness
                .check(|model, x| model.post(guarded(x)), |x| x[0] < 1 || holds(&x[1..], is_equation))
                .unwrap();
        }
    }

    #[test]
    fn agrees_with_brute_force() {
        check((-1..=2).into(), &[1; 5], 3, Consistency::Bounds);
        check((-2..=3).into(), &[5, 3, 2, 1], 4, Consistency::Forward);
        let huge = 1 << 60;
        check([-huge, -1, 0, 1, huge].into(), &[1 << 40, 1 << 40, 1], 1, Consistency::Forward);
    }
}
