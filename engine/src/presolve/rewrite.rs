//! Absorbing statements into domains and views, and turning others into simpler ones.

use std::sync::Arc;

use super::replacements::Replacements;
use crate::constraints::{AnyOf, Comparison, Membership, Xor};
use crate::domains::{Conflict, Domains};
use crate::model::Entry;
use crate::statement::Substitution;
use crate::variables::{IntVar, VarSet};

/// Later passes find little, and what they would find propagation does too.
const MAX_PASSES: u8 = 8;

pub(super) struct Rewriter<'a> {
    pub domains: Domains,
    pub replacements: Replacements,
    pinned: &'a VarSet,
    /// Bounds on the heights of the trees, which keep them logarithmic.
    ranks: Vec<u8>,
    /// Per variable, the last pass that narrowed or replaced it.
    touched_in: Vec<u8>,
    pass: u8,
}

impl<'a> Rewriter<'a> {
    pub fn new(domains: Domains, pinned: &'a VarSet) -> Self {
        let zeros = vec![0; domains.vars.len()];
        let replacements = Replacements::new(&domains);
        Self { domains, replacements, pinned, ranks: zeros.clone(), touched_in: zeros, pass: 0 }
    }

    /// What is left of `entries`, which may still name variables that were replaced.
    pub fn rewrite(&mut self, mut entries: Vec<Entry>) -> Result<Vec<Entry>, Conflict> {
        let mut pending = Vec::new();
        while self.pass < MAX_PASSES && (self.pass == 0 || self.touched_in.contains(&self.pass)) {
            self.pass += 1;
            let mut kept = Vec::with_capacity(entries.len());
            for entry in entries {
                let mut is_stale = self.pass == 1;
                entry.each_var(|var, _| is_stale |= self.touched_in[var.index()] + 1 >= self.pass);
                if is_stale { &mut pending } else { &mut kept }.push(entry);
                while let Some(entry) = pending.pop() {
                    kept.extend(self.step(entry, &mut pending)?);
                }
            }
            entries = kept;
        }
        Ok(entries)
    }

    /// The entry if it is to stay. What takes its place goes to `pending`.
    fn step(&mut self, mut entry: Entry, pending: &mut Vec<Entry>) -> Result<Option<Entry>, Conflict> {
        substitute(&mut entry, &self.replacements);
        if entry.conditions.iter().any(|&condition| self.domains.is_false(condition)) {
            return Ok(None);
        }
        entry.conditions.retain(|condition| !self.domains.is_true(*condition));
        if let Some(clause) = entry.claim.downcast::<AnyOf>().filter(|clause| clause.truth.is_none())
            && !entry.conditions.is_empty()
        {
            let unmet = entry.conditions.drain(..).map(|condition| !condition);
            entry.claim = AnyOf::shared(clause.atoms.iter().copied().chain(unmet));
        }
        if entry.conditions.is_empty() && self.absorb(&entry)? {
            self.domains.changes().iter().for_each(|&(index, _)| self.touched_in[index] = self.pass);
            self.domains.settle();
            return Ok(None);
        }
        let Some(simpler) = entry.claim.simplify(&self.domains) else { return Ok(Some(entry)) };
        pending.extend(simpler.into_iter().rev().map(|claim| Entry { claim, ..entry.clone() }));
        Ok(None)
    }

    /// Makes the domains and the views say what `entry` does, if they can.
    fn absorb(&mut self, entry: &Entry) -> Result<bool, Conflict> {
        let (claim, domains) = (&*entry.claim, &mut self.domains);
        if let Some(AnyOf { atoms, truth: None }) = claim.downcast()
            && atoms.len() <= 1
        {
            return domains.enforce(*atoms.first().ok_or(Conflict)?).map(|_| true);
        }
        if let Some(Membership { var, set, truth: None }) = claim.downcast() {
            return domains.restrict(*var, set).map(|()| true);
        }
        let equivalence = claim.downcast().and_then(Xor::equivalence);
        let booleans = equivalence.and_then(|(a, b)| domains.indicator(a).zip(domains.indicator(b)));
        match booleans.or_else(|| claim.downcast::<Comparison>()?.alias(domains)) {
            Some((x, y)) if !x.shares_variable(y) => self.unify(x, y).map(|()| true),
            _ => Ok(false),
        }
    }

    /// Makes two views of different roots one. A pinned root stays a root, where only one is.
    fn unify(&mut self, x: IntVar, y: IntVar) -> Result<(), Conflict> {
        let standing =
            |var: IntVar| (self.pinned.contains(var.index()), self.ranks[var.index()], !var.index());
        let (child, parent) = if standing(x) < standing(y) { (x, y) } else { (y, x) };
        self.domains.restrict(parent, &self.domains.to_set(child))?;
        let view = if child.side() == 0 { parent - child.offset } else { child.offset - parent };
        self.replacements.parents[child.index()] = view;
        self.ranks[parent.index()] = self.ranks[parent.index()].max(self.ranks[child.index()] + 1);
        self.touched_in[child.index()] = self.pass;
        Ok(())
    }
}

/// Puts `entry` in terms of what stands for its variables. Its claim is copied only if it changes.
pub(super) fn substitute(entry: &mut Entry, by: &Replacements) {
    entry.conditions.iter_mut().for_each(|condition| *condition = by.atom(*condition));
    let mut changes = false;
    entry.claim.each_var(|var, by_value| {
        changes |= !by.is_root(var.index()) || !by_value && by.meaning(var.index()).is_some();
    });
    if changes {
        entry.claim = Arc::as_ref(&entry.claim).substituted(by);
    }
}
