//! The facts behind an entry of the log, whoever made it.

use std::ops::Range;

use crate::domains::Position;
use crate::propagation::{Blame, Fact, Network};
use crate::variables::Atom;

/// The cache starts over when it holds this many facts.
const CACHED_FACTS: usize = 1 << 18;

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
    pub fn of(&mut self, network: &mut Network, position: Position, goal: Option<Atom>) -> &Blame {
        network.explain(network.domains.history.cause_at(position), position, goal, &mut self.blame);
        &self.blame
    }

    /// Where in [`facts`](Self::facts) the reason for all that an entry says is.
    pub fn cached(&mut self, network: &mut Network, position: Position) -> Range<u32> {
        let place = position as usize;
        if let Some(Some(range)) = self.cached.get(place) {
            return range.clone();
        }
        let atom = network.domains.history.entries[place].atom;
        self.of(network, position, Some(atom));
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
