//! A strategy's advice on decisions. It can make a search shorter or longer, but never wrong.

use super::agenda::Agenda;
use crate::domains::Domains;
use crate::search::branching::Node;
use crate::search::outcome::Statistics;
use crate::variables::{Atom, IntVar, Relation};

/// Only a learning search that makes its own choices heeds it.
#[derive(Clone, Debug, Default)]
pub(in crate::search) struct Guide {
    /// A value for each variable by its index, where it has one. Decisions lean towards them.
    pub values: Vec<Option<i64>>,
    /// A view that should be small.
    pub cost: Option<IntVar>,
    /// How far below its maximum the cost is tried first. A restart makes it 0.
    pub stride: i64,
    pub agenda: Option<Agenda>,
}

impl Guide {
    /// Looks for a smaller `cost` near the solution that this search has just found.
    pub(super) fn improve_on(&mut self, domains: &Domains, cost: IntVar) {
        // The stride doubles while solutions come easily, so a wide cost does not fall one by one.
        self.stride = if self.cost.is_some() { self.stride.saturating_mul(2).saturating_add(1) } else { 0 };
        self.cost = Some(cost);
        self.follow(domains);
    }

    /// Leans towards the solution in `domains`.
    pub fn follow(&mut self, domains: &Domains) {
        self.values.clear();
        self.values.extend(domains.vars.iter().map(|domain| Some(domain.state.min())));
    }

    /// Leans towards a solution from elsewhere.
    pub fn lean_on(&mut self, values: &[i64], cost: IntVar) {
        (self.cost, self.stride) = (Some(cost), 0);
        self.values.clear();
        self.values.extend(values.iter().copied().map(Some));
    }

    /// The agenda's next decision. To be `leading`, it must not have used up its patience.
    pub(super) fn build(&mut self, node: &mut Node<'_>, so_far: &Statistics, leading: bool) -> Option<Atom> {
        let agenda = self.agenda.as_mut().filter(|agenda| !leading || so_far.failures < agenda.patience)?;
        agenda.choose(node, so_far.failures + so_far.solutions + so_far.restarts)
    }

    /// Leans towards the values that `hints` name.
    pub(super) fn take_hints(&mut self, hints: &[Atom]) {
        for hint in hints.iter().filter(|hint| hint.relation() == Relation::Is) {
            self.values.resize(self.values.len().max(hint.index() + 1), None);
            self.values[hint.index()].get_or_insert(hint.value);
        }
    }

    fn value(&self, atom: Atom) -> Option<i64> {
        *self.values.get(atom.index())?
    }

    /// The first decision of a run: a cost well below its maximum.
    pub(super) fn aim(&mut self, domains: &Domains) -> Option<Atom> {
        let cost = self.cost.filter(|_| self.stride > 0)?;
        let (min, max) = (domains.min(cost), domains.max(cost));
        self.stride = self.stride.min((max - min) / 2);
        (self.stride > 0).then(|| cost.at_most(max - self.stride))
    }

    /// `atom`, or its opposite if the values have that.
    pub(super) fn lean(&self, atom: Atom) -> Atom {
        let is_cost = self.cost.is_some_and(|cost| cost.shares_variable(atom.var()));
        let value = self.value(atom).filter(|_| !is_cost);
        if value.is_none_or(|value| atom.holds_for(value)) { atom } else { !atom }
    }

    /// The value for the variable of `atom`, if it is still there.
    pub(super) fn recall(&self, atom: Atom, domains: &Domains) -> Atom {
        let value = self.value(atom).filter(|&value| domains.contains(atom.var(), value));
        value.map_or(atom, |value| atom.var().is(value))
    }
}
