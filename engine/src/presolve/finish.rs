//! From the rewritten statements to a model that can be compiled.

use std::panic::Location;
use std::sync::Arc;

use super::counts::gather_counts;
use super::replacements::{Meaning, Replacements};
use super::rewrite::{Rewriter, substitute};
use crate::constraints::{Comparison, Xor};
use crate::domains::{Conflict, Domains, Shape};
use crate::model::{Entry, Model, Origin};
use crate::statement::{Shared, Substitution};
use crate::variables::{IntVar, VarSet};

pub(crate) struct Presolved {
    pub domains: Domains,
    pub entries: Vec<Entry>,
    pub replacements: Replacements,
    /// Variables that tell the same solutions apart as those that were given.
    pub projection: Option<Vec<IntVar>>,
}

/// The `pinned` variables stay usable as they are, and the objective through what replaces it.
pub(crate) fn presolve(
    model: &Model,
    pinned: &VarSet,
    projection: Option<&[IntVar]>,
) -> Result<Presolved, Conflict> {
    let mut rewriter = Rewriter::new(model.domains.clone(), pinned);
    let mut entries = rewriter.rewrite(model.entries.to_vec())?;
    let Rewriter { domains: narrowed, mut replacements, .. } = rewriter;
    entries.retain_mut(|entry| {
        substitute(entry, &replacements);
        !take_meaning(entry, &narrowed, &mut replacements)
    });
    entries.iter_mut().for_each(|entry| substitute(entry, &replacements));
    gather_counts(&mut entries, &narrowed);

    let projection = projection.map(|vars| {
        // A brancher may decide these without waiting for what replaces them.
        let is_kept = |var: &&IntVar| {
            let is_replaced = replacements.var(**var) != **var || replacements.meaning(var.index()).is_some();
            is_replaced && pinned.contains(var.index())
        };
        project(vars, &replacements)
            .into_iter()
            .chain(vars.iter().filter(is_kept).copied())
            .collect::<Vec<_>>()
    });
    let mut needed = pinned.clone();
    needed.extend(model.costs().map(|cost| replacements.var(cost).index()));
    needed.extend(projection.iter().flatten().map(|var| var.index()));
    entries.iter().for_each(|entry| entry.each_var(|var, _| needed.insert(var.index())));

    let mut domains = Domains::new();
    domains.lineage = narrowed.lineage.clone();
    for var in narrowed.all_vars() {
        let (view, meaning) = (replacements.var(var), replacements.meaning(var.index()));
        let is_replaced = view != var || meaning.is_some();
        let is_alive = !is_replaced || needed.contains(var.index());
        domains.declare(&if is_alive { narrowed.to_set(view) } else { [0].into() }, Shape::Word);
        if is_replaced && is_alive {
            let claim: Shared = match meaning {
                Some(Meaning { atom, smaller }) => Arc::new(Xor::same(var.at_least(smaller + 1), atom)),
                None => Arc::new(Comparison::pair(var, view, true)),
            };
            let origin = Origin { location: Location::caller(), name: None };
            entries.push(Entry { claim, conditions: Default::default(), origin });
        }
    }
    Ok(Presolved { domains, entries, replacements, projection })
}

/// Takes a Boolean that `entry` equates with `x = 3` or `x ≤ 3` for that atom itself. It then needs
/// no propagator, and learning reasons on `x` directly.
fn take_meaning(entry: &Entry, domains: &Domains, replacements: &mut Replacements) -> bool {
    let equivalence =
        entry.claim.downcast().filter(|_| entry.conditions.is_empty()).and_then(Xor::equivalence);
    let sides = equivalence.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
    // A variable of more than two values has no meaning of its own, so meanings form no chains.
    let mut wide = sides.filter(|(_, atom)| domains.max(atom.var()) - domains.min(atom.var()) > 1);
    let Some((boolean, atom)) = wide.find_map(|(truth, atom)| Some((domains.indicator(truth)?, atom))) else {
        return false;
    };
    let atom = if boolean.side() == 0 { atom } else { !atom };
    replacements.give_meaning(boolean.index(), Meaning { atom, smaller: domains.min(boolean.plain()) });
    true
}

/// The roots of `vars`, less those whose meaning is about another of them.
fn project(vars: &[IntVar], replacements: &Replacements) -> Vec<IntVar> {
    let mut roots: Vec<_> = vars.iter().map(|&var| replacements.var(var)).collect();
    let mut members = VarSet::default();
    members.extend(roots.iter().map(|root| root.index()));
    roots.retain(|root| {
        replacements.meaning(root.index()).is_none_or(|meaning| !members.contains(meaning.atom.index()))
    });
    roots
}
