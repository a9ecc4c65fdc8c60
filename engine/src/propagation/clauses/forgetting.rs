//! Dropping nogoods, and the literals that only they used.

use bitvec::vec::BitVec;

use super::{ClauseId, Clauses, Literal, Merit, WatchedClauses};
use crate::domains::{Cause, Domains};

impl Clauses {
    /// Drops the long nogoods that are `useless` and no reason now, the binary ones unless they
    /// are to stay, and whatever the root has settled. Any level may be open.
    pub fn reduce(&mut self, useless: impl Fn(Merit) -> bool, binaries_stay: bool, domains: &mut Domains) {
        let mut reasons = BitVec::<usize>::repeat(false, self.store.size());
        for entry in &domains.history.entries {
            if let Cause::Long(clause) = entry.cause {
                reasons.set(clause as usize, true);
            }
        }
        let (truth, root) = (&self.literals.truth, self.literals.root);
        // The model's clauses outlast the root, unless that is level 0.
        let is_settled = |store: &WatchedClauses, clause, literal| {
            truth.is_settled(literal, root) && (root == 0 || store.merit(clause).is_some())
        };
        let stays = |store: &WatchedClauses, clause: ClauseId| {
            reasons[clause as usize]
                || !(store.merit(clause).is_some_and(&useless)
                    || store.codes(clause).iter().any(|&code| is_settled(store, clause, Literal(code))))
        };
        let moves = self.store.retain(
            stays,
            |a, b| binaries_stay && !truth.is_settled(a, root) && !truth.is_settled(b, root),
            |store, clause, literal| !is_settled(store, clause, !literal),
        );
        for entry in &mut domains.history.entries {
            if let Cause::Long(clause) = &mut entry.cause {
                *clause = moves.follow(*clause);
            }
        }
    }

    /// Frees the literals of bounds and wide domains that nothing uses, and tells which pairs are left.
    pub fn free_literals(&mut self, domains: &Domains) -> BitVec {
        let mut used = self.used_pairs();
        for entry in &domains.history.entries {
            if let Cause::Short(codes) = entry.cause {
                codes.into_iter().for_each(|code| used.set(Literal(code).pair(), true));
            }
        }
        self.literals.retain(&used, false, domains)
    }

    /// Leaves only the model's clauses. No entry of the log will be explained again.
    pub(in crate::propagation) fn forget_nogoods(&mut self, domains: &Domains) {
        if !self.has_stated {
            *self = Self::default();
        } else if std::mem::take(&mut self.has_learnt) {
            self.store.retain(|store, clause| store.merit(clause).is_none(), |_, _| false, |_, _, _| true);
            self.literals.retain(&self.used_pairs(), true, domains);
        }
        self.literals.root = 0;
    }

    /// Makes the order of visits the same for every search. No level is open.
    pub(in crate::propagation) fn rewatch(&mut self) {
        if !self.store.watches.is_empty() {
            self.store.rewatch(&self.literals.truth);
            if self.literals.truth.unvisited().is_some() {
                self.literals.truth.visit_again();
            }
        }
    }

    fn used_pairs(&self) -> BitVec {
        let mut used = BitVec::repeat(false, self.literals.pair_count());
        let short = self.short.items().iter().flatten().copied();
        short.chain(self.store.literals()).for_each(|literal| used.set(literal.pair(), true));
        used
    }
}
