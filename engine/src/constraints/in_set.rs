use std::ops::Not;
use std::sync::Arc;

use super::guarded::Guardable;
use super::{Clause, Reifiable};
use crate::{
    Atom, Conflict, Constraint, DeadEnd, Domains, Event, IntSet, IntVar, LinearExpr, Model, ModelError,
    Propagator, Setup, Status,
};

/// The most values that are removed one by one from a gap of the set.
const MAX_REMOVALS: u64 = 1 << 13;

/// A variable takes a value of a set. `!InSet::new(..)` keeps it out of the set.
///
/// Domain consistent, also when [reified](Reifiable), in time linear in the set's ranges.
/// Under a condition, a gap of over 8,192 values in a domain of as many moves only the bounds.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::InSet;
///
/// let mut model = Model::new();
/// let x = model.int_var(1..=9);
/// model.post(!InSet::new(x, [2, 3, 5, 7]));
/// assert_eq!(model.solver()?.count().exact(), Ok(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct InSet {
    var: LinearExpr,
    set: IntSet,
}

impl InSet {
    /// `var` is one of `values`.
    pub fn new(var: impl Into<LinearExpr>, values: impl Into<IntSet>) -> Self {
        Self { var: var.into(), set: values.into() }
    }

    fn post_under(self, condition: Option<Atom>, model: &mut Model) -> Result<(), ModelError> {
        let var = model.define(self.var);
        let (min, max) = model.bounds(var)?;
        let clipped = self.set.ranges().map(|range| min.max(*range.start())..=max.min(*range.end()));
        let ranges: Arc<[(i64, i64)]> =
            clipped.filter(|range| !range.is_empty()).map(|range| range.into_inner()).collect();
        let atom = match ranges[..] {
            [] => None,
            [(first, last)] if first == last => Some(var.is(first)),
            [(first, last)] if first == min => Some(var.at_most(last)),
            [(first, last)] if last == max => Some(var.at_least(first)),
            [(first, below), (above, last)] if (first, last, above) == (min, max, below + 2) => {
                Some(var.is_not(below + 1))
            }
            _ => return Member { var, ranges, always: condition.is_none() }.post_under(condition, model),
        };
        Clause::new(atom.into_iter().chain(condition.map(Not::not))).post(model)
    }
}

impl Not for InSet {
    type Output = Self;

    fn not(self) -> Self {
        let starts =
            [IntVar::MIN].into_iter().chain(self.set.ranges().map(|range| range.end().saturating_add(1)));
        let ends = self.set.ranges().map(|range| range.start().saturating_sub(1)).chain([IntVar::MAX]);
        Self { var: self.var, set: starts.zip(ends).map(|(first, last)| first..=last).collect() }
    }
}

impl Constraint for InSet {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        self.post_under(None, model)
    }
}

impl Reifiable for InSet {
    fn post_if(self, condition: Atom, model: &mut Model) -> Result<(), ModelError> {
        self.post_under(Some(condition), model)
    }

    fn post_negation_if(self, condition: Atom, model: &mut Model) -> Result<(), ModelError> {
        (!self).post_if(condition, model)
    }
}

#[derive(Clone)]
struct Member {
    var: IntVar,
    /// Ascending, and within the declared bounds.
    ranges: Arc<[(i64, i64)]>,
    /// Whether there is no condition, so that the gaps can go before the search.
    always: bool,
}

impl Member {
    /// The ranges that reach between `min` and `max`.
    fn within(&self, min: i64, max: i64) -> &[(i64, i64)] {
        let from_min = &self.ranges[self.ranges.partition_point(|&(_, last)| last < min)..];
        &from_min[..from_min.partition_point(|&(first, _)| first <= max)]
    }

    /// The ranges in which the variable has a value.
    fn live<'a>(&'a self, domains: &'a Domains) -> impl DoubleEndedIterator<Item = (i64, i64)> + 'a {
        let is_live = |&(first, last): &(i64, i64)| {
            domains.next_value(self.var, first).is_some_and(|value| value <= last)
        };
        self.within(domains.min(self.var), domains.max(self.var)).iter().copied().filter(is_live)
    }
}

impl Propagator for Member {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        if self.always {
            setup.restrict(self.var, &self.ranges.iter().map(|&(first, last)| first..=last).collect());
        }
        setup.watch(self.var, Event::Domain);
        setup.name("InSet");
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let var = self.var;
        let (min, _) = self.live(domains).next().ok_or(Conflict)?;
        let (_, max) = self.live(domains).next_back().ok_or(Conflict)?;
        domains.set_min(var, min)?;
        domains.set_max(var, max)?;
        let mut status = Status::Entailed;
        for pair in self.within(min, max).windows(2) {
            let (mut from, end) = (pair[0].1 + 1, pair[1].0);
            if end.abs_diff(from).min(domains.size(var)) > MAX_REMOVALS {
                status = Status::Fixpoint;
                continue;
            }
            while let Some(base) = domains.next_value(var, from).filter(|&value| value < end) {
                domains.remove_word(var, base, u64::MAX >> (64 - (end - base).min(64)))?;
                from = base + 64;
            }
        }
        Ok(status)
    }

    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let (var, min, max) = (self.var, dead_end.min(self.var), dead_end.max(self.var));
        dead_end.blame_missing(var, |value| !self.within(value, value).is_empty());
        if let Some(&(_, last)) = self.within(i64::MIN, min - 1).last() {
            dead_end.blame(var.at_least(min.min(last + 1)));
        }
        if let Some(&(first, _)) = self.within(max + 1, i64::MAX).first() {
            dead_end.blame(var.at_most(max.max(first - 1)));
        }
    }
}

impl Guardable for Member {
    fn verdict(&mut self, domains: &mut Domains) -> Option<bool> {
        let Some((first, last)) = self.live(domains).next() else { return Some(false) };
        (first <= domains.min(self.var) && domains.max(self.var) <= last).then_some(true)
    }
}
