//! What a search should make small, and where it may start.

use std::collections::HashMap;
use std::sync::Arc;

use crate::constraints::Comparison;
use crate::domains::Domains;
use crate::model::{Entry, Model};
use crate::presolve::Replacements;
use crate::statement::Substitution;
use crate::variables::{Atom, IntVar};

/// In the network's variables.
#[derive(Clone, Debug, Default)]
pub(crate) struct Aim {
    /// The views to minimise, the most important first.
    pub costs: Arc<[IntVar]>,
    /// By the variable's index: each cost, and each view that a cost is a sum of. Small is cheap.
    pub addends: Arc<HashMap<usize, IntVar>>,
    pub hints: Arc<[Atom]>,
    /// Whether there is no cost, and much of the model is sums over distinct variables.
    pub is_summed: bool,
}

impl Aim {
    pub(super) fn new(
        model: &Model,
        entries: &[Entry],
        domains: &Domains,
        by: Option<&Replacements>,
    ) -> Self {
        let costs: Arc<[_]> = model.costs().map(|cost| by.map_or(cost, |by| by.var(cost))).collect();
        let hints = model.hints.iter().map(|&(var, value)| var.is(value));
        Self {
            addends: Arc::new(addends(&costs, entries, domains)),
            costs,
            is_summed: false,
            hints: hints.map(|atom| by.map_or(atom, |by| by.atom(atom))).collect(),
        }
    }
}

/// Follows each cost down through the equations that define it. Where two disagree, the first stands.
fn addends(costs: &[IntVar], entries: &[Entry], domains: &Domains) -> HashMap<usize, IntVar> {
    let mut found = HashMap::new();
    if costs.is_empty() {
        return found;
    }
    let reach = |&(weight, var): &(i64, IntVar)| {
        i128::from(weight).abs() * i128::from(domains.max(var) - domains.min(var))
    };
    // An equation is taken to define its cost, or else its widest term.
    let mut sums = HashMap::new();
    let unconditional = entries.iter().filter(|entry| entry.conditions.is_empty());
    for terms in unconditional.filter_map(|entry| entry.claim.downcast().and_then(Comparison::equation)) {
        let cost = terms.iter().rfind(|(_, var)| costs.iter().any(|cost| cost.shares_variable(*var)));
        let widest = terms.iter().max_by_key(|term| reach(term));
        let is_a_choice = |most| terms.len() > 2 && terms.iter().all(|term| reach(term) == most);
        for &total in cost.into_iter().chain(widest.filter(|term| !is_a_choice(reach(term)))) {
            sums.entry(total.1.index()).or_insert((total, terms));
        }
    }
    let mut pending: Vec<_> = costs.iter().rev().copied().collect();
    while let Some(cheap) = pending.pop() {
        found.entry(cheap.index()).or_insert(cheap);
        let Some(((own_weight, total), terms)) = sums.remove(&cheap.index()) else { continue };
        let falls = (own_weight > 0) == (total.side() == cheap.side());
        let others = terms.iter().filter(|(weight, var)| *weight != 0 && !found.contains_key(&var.index()));
        pending.extend(others.map(|&(weight, var)| if (weight > 0) == falls { -var } else { var }));
    }
    found
}
