//! The decision that recent conflicts suggest.

use bitvec::slice::BitSlice;

use super::activity::Activity;
use crate::domains::Domains;
use crate::propagation::Network;
use crate::propagation::clauses::{Literal, Literals};
use crate::variables::{Atom, Relation};

/// What is left of a value's claim to be tried next, if the target does not have it.
const OFF_TARGET: f64 = 1.0 / 6.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Choice {
    pub activity: Activity,
    /// Per pair, whether its odd literal was true last.
    phases: Vec<bool>,
    /// Per pair, whether its even literal is in the target: the most that held with no conflict
    /// in this run, or else in the last. Empty if there is none.
    target: Vec<bool>,
    /// How many literals the target has, if it is from this run.
    record: usize,
}

impl Choice {
    #[inline]
    fn cover(&mut self, literals: &Literals) {
        if self.phases.len() < literals.pair_count() {
            self.phases.resize(literals.pair_count(), false);
            self.activity.grow(literals.pair_count());
        }
    }

    /// Counts a canonical atom as involved in this conflict.
    #[inline]
    pub fn bump(&mut self, atom: Atom, network: &mut Network) {
        let literal = network.clauses.literals.intern(atom, &network.domains);
        self.cover(&network.clauses.literals);
        self.activity.bump(literal.pair() as u32);
    }

    /// Makes candidates again of the literals that are about to be undone, above `level`.
    pub fn release(&mut self, literals: &Literals, level: u32) {
        self.cover(literals);
        for literal in literals.truth.above(level) {
            self.phases[literal.pair()] = !literal.is_even();
            self.activity.offer(literal.pair() as u32);
        }
    }

    /// Makes what held below `level` the target, if that is more than before.
    pub fn aim(&mut self, literals: &Literals, level: u32) {
        let sound = literals.truth.below(level);
        if sound.len() > self.record {
            self.record = sound.len();
            self.target.clear();
            self.target.resize(literals.pair_count(), false);
            sound.for_each(|literal| self.target[literal.pair()] = literal.is_even());
        }
    }

    /// Lets the next conflict set a new target.
    pub fn forget_record(&mut self) {
        self.record = 0;
    }

    pub fn drop_target(&mut self) {
        self.target.clear();
    }

    /// Forgets the pairs that are not `kept`, whose numbers will go to other atoms.
    pub fn retain(&mut self, kept: &BitSlice) {
        let is_kept = |pair: usize| kept.get(pair).is_some_and(|kept| *kept);
        self.phases.iter_mut().enumerate().for_each(|(pair, phase)| *phase &= is_kept(pair));
        self.target.iter_mut().enumerate().for_each(|(pair, is_in)| *is_in &= is_kept(pair));
        self.activity.retain(is_kept);
    }

    pub fn most_active(&mut self, literals: &Literals, domains: &Domains) -> Option<Atom> {
        let even = |pair: u32| Literal::of_pair(pair as usize);
        while !literals.truth.is_open(even(self.activity.best()?)) {
            self.activity.drop_best();
        }
        // The fewer values a variable has, the likelier each is, and the more its refutation tells.
        // Where order matters, that would only hand every decision to the bounds.
        let weight = |pair: u32| {
            if !literals.truth.is_open(even(pair)) {
                return 0.0;
            }
            let atom = literals.atom(even(pair));
            if atom.relation() != Relation::Is || domains.is_ordered(atom.index()) {
                return 1.0;
            }
            let odds = 2.0 / domains.size(atom.var()) as f64;
            if self.target.get(pair as usize) == Some(&false) { OFF_TARGET * odds } else { odds }
        };
        let pair = self.activity.best_weighted(weight)?;
        let atom = literals.atom(even(pair));
        // Taking a value tells much and refusing one little, so only a bound keeps its phase.
        Some(if atom.relation() != Relation::Is && self.phases[pair as usize] { !atom } else { atom })
    }
}
