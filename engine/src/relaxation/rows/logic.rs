//! Rows for claims about atoms.

use super::columns::Builder;
use crate::constraints::{AnyOf, Membership, OneOf, Xor};
use crate::statement::Claim;
use crate::variables::Atom;

impl Builder<'_> {
    pub(super) fn add_logic(&mut self, claim: &dyn Claim, conditions: &[Atom]) {
        if let Some(AnyOf { atoms, truth }) = claim.downcast() {
            self.clause(atoms.iter().copied().chain(truth.map(|truth| !truth)), conditions);
            if let Some(truth) = *truth {
                atoms.iter().for_each(|&atom| self.clause([!atom, truth], conditions));
            }
        } else if let Some(OneOf { atoms, exactly }) = claim.downcast() {
            let excess = self.count(atoms.iter().copied()).shifted(-1);
            if conditions.is_empty() {
                self.require(excess, [exactly.then_some(0), Some(0)]);
            } else if *exactly {
                self.clause(atoms.iter().copied(), conditions);
            }
        } else if let Some((a, b)) = claim.downcast().and_then(Xor::equivalence) {
            self.clause([a, !b], conditions);
            self.clause([!a, b], conditions);
        } else if let Some(Membership { var, set, truth: Some(truth) }) = claim.downcast()
            && conditions.is_empty()
            && self.root.size(*var) <= 64
        {
            let gap = self.by_value(*var, |value| set.contains(value).into()).plus(-1, &self.atom(*truth));
            self.zero(gap);
        }
    }

    fn clause(&mut self, atoms: impl IntoIterator<Item = Atom>, conditions: &[Atom]) {
        let count = self.count(atoms.into_iter().chain(conditions.iter().map(|&condition| !condition)));
        self.require(count, [Some(1), None]);
    }
}
