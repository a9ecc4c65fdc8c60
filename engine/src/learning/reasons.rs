//! The facts behind an entry of the log, whoever made it.

use std::ops::Range;

use super::literals::Literals;
use super::store::Store;
use crate::domains::{Cause, Position};
use crate::propagation::{Blame, Fact, Network};
use crate::variables::Atom;

/// The cache starts over when it holds this many facts.
const CACHED_FACTS: usize = 1 << 18;

/// Everything that may be asked for a reason.
pub(super) struct Sources<'a> {
    pub network: &'a mut Network,
    pub literals: &'a Literals,
    pub store: &'a Store,
}

#[derive(Clone, Default)]
pub(super) struct Reasons {
    blame: Blame,
    /// Entries of earlier levels outlive many conflicts, so their reasons are kept.
    cached: Vec<Option<Range<u32>>>,
    pub facts: Vec<Fact>,
}

impl Reasons {
    /// The facts from which the entry at `position` derived `goal`. With no goal, those of the
    /// conflict at the end of the log.
    pub fn of(&mut self, sources: &mut Sources<'_>, position: Position, goal: Option<Atom>) -> &[Fact] {
        match sources.network.domains.history.cause_at(position) {
            Cause::Nogood(clause) => {
                let falsified = sources.store.literals(clause).skip(usize::from(goal.is_some()));
                self.blame.facts.clear();
                self.blame.facts.extend(falsified.filter_map(|literal| sources.literals.fact(!literal)));
            }
            cause => sources.network.explain(cause, position, goal, &mut self.blame),
        }
        &self.blame.facts
    }

    /// The length of the reason that was worked out last, as a measure of work.
    pub fn latest_len(&self) -> u32 {
        self.blame.facts.len() as u32
    }

    /// Where in [`facts`](Self::facts) the reason for all that an entry says is.
    pub fn cached(&mut self, sources: &mut Sources<'_>, position: Position) -> Range<u32> {
        let place = position as usize;
        if let Some(Some(range)) = self.cached.get(place) {
            return range.clone();
        }
        let atom = sources.network.domains.history.entries[place].atom;
        self.of(sources, position, Some(atom));
        let start = self.facts.len() as u32;
        self.facts.extend(&self.blame.facts);
        self.cached.resize(self.cached.len().max(place + 1), None);
        self.cached[place].insert(start..self.facts.len() as u32).clone()
    }

    pub fn forget_from(&mut self, position: usize) {
        self.cached.truncate(position);
        if position == 0 || self.facts.len() > CACHED_FACTS {
            self.cached.clear();
            self.facts.clear();
        }
    }
}
