//! Conflict analysis: from a conflict back to the first unique implication point.

use super::literals::Literals;
use super::minimize::Minimizer;
use super::reasons::{Reasons, Sources};
use super::store::Store;
use crate::domains::{Cause, Position};
use crate::propagation::{Fact, Network, Stopped};
use crate::variables::{Atom, Relation};

#[derive(Clone, Default)]
pub(super) struct Analysis {
    /// Per entry of the log, the weakest of its consequences that the nogood needs.
    needed: Vec<Option<Atom>>,
    /// The entries that are, or were, needed.
    touched: Vec<Position>,
    nogood: Vec<Fact>,
    minimizer: Minimizer,
}

impl Analysis {
    /// Facts that cannot all hold, latest first, of which only the first is at its level.
    /// There are none if the root is refuted.
    pub fn first_uip(
        &mut self,
        network: &mut Network,
        literals: &mut Literals,
        store: &mut Store,
        reasons: &mut Reasons,
    ) -> Result<&[Fact], Stopped> {
        let mut position = network.domains.history.entries.len() as Position;
        self.reset(position);
        let (mut goal, mut level_start, mut open_at_level) = (None, 0, 0);
        loop {
            if let Cause::Nogood(clause) = network.domains.history.cause_at(position) {
                store.mark_used(clause);
            }
            let known = self.touched.len();
            for &fact in reasons.of(&mut Sources { network, literals, store }, position, goal) {
                self.need(fact, network);
            }
            network.interrupt.tick(16 + reasons.latest_len())?;
            let entries = &network.domains.history.entries;
            if goal.is_none() {
                // A lazy propagator may report a conflict that an earlier level already had.
                let Some(&latest) = self.touched.iter().max() else { return Ok(&[]) };
                let level = entries[latest as usize].level;
                level_start = entries.partition_point(|entry| entry.level < level) as Position;
            }
            open_at_level += self.touched[known..].iter().filter(|&&origin| origin >= level_start).count();
            position =
                self.needed[..position as usize].iter().rposition(Option::is_some).unwrap_or(0) as Position;
            if open_at_level == 1 {
                break;
            }
            open_at_level -= 1;
            goal = self.needed[position as usize].take();
            goal.into_iter().for_each(|atom| literals.bump(atom, &network.domains));
        }
        self.shorten(network, literals, store, reasons);
        Ok(&self.nogood)
    }

    /// Makes the nogood from the needed facts, less those that others can stand for.
    fn shorten(
        &mut self,
        network: &mut Network,
        literals: &mut Literals,
        store: &Store,
        reasons: &mut Reasons,
    ) {
        self.gather();
        let mut sources = Sources { network, literals, store };
        self.minimizer.find_shared_causes(&self.nogood, &mut sources, reasons);
        if !self.minimizer.causes.is_empty() {
            while let Some(cause) = self.minimizer.causes.pop() {
                self.need(cause, network);
            }
            self.gather();
        }
        self.nogood.iter().for_each(|fact| literals.bump(fact.atom, &network.domains));
        let mut sources = Sources { network, literals, store };
        self.minimizer.minimize(&mut self.nogood, &self.needed, &mut sources, reasons);
    }

    /// The levels of the decisions from which the true `atom` follows.
    pub fn decisions_behind(
        &mut self,
        atom: Atom,
        network: &mut Network,
        literals: &Literals,
        store: &Store,
        reasons: &mut Reasons,
    ) -> Vec<u32> {
        let end = network.domains.history.entries.len() as Position;
        self.reset(end);
        let atom = network.domains.vars[atom.index()].canonical(atom);
        if let Some(origin) = network.domains.origin(atom) {
            self.need(Fact { atom, origin }, network);
        }
        let mut decisions = Vec::new();
        for position in (0..end).rev() {
            let (goal, entry) =
                (self.needed[position as usize], network.domains.history.entries[position as usize]);
            match entry.cause {
                _ if goal.is_none() => {}
                Cause::Decision => decisions.push(entry.level),
                _ => {
                    let facts = reasons.of(&mut Sources { network, literals, store }, position, goal);
                    facts.iter().for_each(|&fact| self.need(fact, network));
                }
            }
        }
        decisions
    }

    /// Lists the needed facts, latest first.
    fn gather(&mut self) {
        let needed = |&origin: &Position| Some(Fact { atom: self.needed[origin as usize]?, origin });
        self.nogood.clear();
        self.nogood.extend(self.touched.iter().filter_map(needed));
        self.nogood.sort_unstable_by_key(|fact| std::cmp::Reverse(fact.origin));
    }

    fn reset(&mut self, logged: Position) {
        self.touched.drain(..).for_each(|origin| self.needed[origin as usize] = None);
        self.needed.resize(self.needed.len().max(logged as usize), None);
        self.nogood.clear();
    }

    #[inline]
    fn need(&mut self, fact: Fact, network: &Network) {
        let needed = &mut self.needed[fact.origin as usize];
        *needed = Some(match *needed {
            None => {
                self.touched.push(fact.origin);
                fact.atom
            }
            Some(known) if known == fact.atom => return,
            Some(known) => join(known, fact.atom, network.domains.history.entries[fact.origin as usize].atom),
        });
    }
}

/// The weakest consequence of `entry` that implies both `a` and `b`, which are two others.
fn join(a: Atom, b: Atom, entry: Atom) -> Atom {
    if a.entails(b) {
        return a;
    }
    if b.entails(a) {
        return b;
    }
    let bound = |atom: Atom| match (atom.relation(), entry.relation()) {
        (Relation::IsNot, Relation::Lower) => atom.value + 1,
        (Relation::IsNot, _) => 1 - atom.value,
        _ => atom.value,
    };
    match entry.relation() {
        Relation::Lower | Relation::Upper => {
            Atom::new(entry.model(), entry.index(), entry.relation(), bound(a).max(bound(b)))
        }
        Relation::Is | Relation::IsNot => entry,
    }
}
