use super::family::Family;
use super::group::{Group, Members};
use crate::{Conflict, DeadEnd, Domains, Priority, Propagator, Setup, Status};

/// The values of a group are one of some sets.
#[derive(Clone)]
pub(super) struct AmongSets<const WORDS: usize> {
    group: Group<WORDS>,
    sets: Family<WORDS>,
}

impl<const WORDS: usize> AmongSets<WORDS> {
    /// `values` has the sets end to end, each without a repeat.
    pub fn new(members: Members, values: &[i64]) -> Self {
        let bit = |value: i64| {
            let place =
                value.checked_sub(members.base).filter(|place| (0..members.span as i64).contains(place));
            place.map(|place| 1_u64 << place)
        };
        let mut sets = Family::EMPTY;
        let rows = values.chunks(members.vars.len());
        rows.filter_map(|row| row.iter().map(|&value| bit(value)).sum()).for_each(|set| sets.insert(set));
        Self { group: Group::new(members), sets }
    }

    fn read(&mut self, domains: &Domains) -> bool {
        let base = self.group.members.base;
        self.group.read(|_, var| domains.word(var, base))
    }
}

impl<const WORDS: usize> Propagator for AmongSets<WORDS> {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        self.group.attach(setup);
        setup.name("Combination");
        setup.priority(Priority::LINEAR);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        if !self.read(domains) {
            return Err(Conflict);
        }
        self.group.keep_sets(domains, &self.sets, 0).map(|_| Status::Fixpoint)
    }

    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let (_, theft) = self.group.recall(dead_end, 0);
        self.group.blame_sets(dead_end, self.sets, theft);
    }

    fn verdict(&mut self, domains: &mut Domains) -> Option<bool> {
        (!self.read(domains) || self.group.reached().and(&self.sets).is_empty()).then_some(false)
    }
}
