//! Keeping a variable within a set, where that cannot be done once and for all.

use std::sync::Arc;

use super::{DeadEnd, Event, Propagator, Setup, Status};
use crate::domains::{Conflict, Domains};
use crate::variables::{IntSet, IntVar};

/// The most values that are removed one by one from a gap of the set.
const MAX_REMOVALS: u64 = 1 << 13;

#[derive(Clone)]
pub(crate) struct Member {
    pub(super) var: IntVar,
    /// Ascending, and within the range of variables.
    ranges: Arc<[(i64, i64)]>,
}

impl Member {
    pub fn new(var: IntVar, values: &IntSet) -> Self {
        let clipped = values.ranges().map(|run| (IntVar::MIN.max(*run.start()), IntVar::MAX.min(*run.end())));
        Self { var, ranges: clipped.filter(|(first, last)| first <= last).collect() }
    }

    /// Whether the variable has no value outside the set.
    pub(super) fn is_met(&self, domains: &Domains) -> bool {
        let (min, max) = (domains.min(self.var), domains.max(self.var));
        let ranges = self.within(min, max);
        let is_empty = |pair: &[(i64, i64)]| domains.next_value(self.var, pair[0].1 + 1) >= Some(pair[1].0);
        ranges.first().zip(ranges.last()).is_some_and(|(low, high)| low.0 <= min && max <= high.1)
            && ranges.windows(2).all(is_empty)
    }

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
        if setup.deferred.is_none() {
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

    fn verdict(&mut self, domains: &mut Domains) -> Option<bool> {
        let Some((first, last)) = self.live(domains).next() else { return Some(false) };
        (first <= domains.min(self.var) && domains.max(self.var) <= last).then_some(true)
    }
}
