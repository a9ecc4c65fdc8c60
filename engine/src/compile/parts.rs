//! Compiling statements, one after another.

use crate::constraints::{AnyOf, Comparison, LinearRelation, Precedences, post_systems};
use crate::derive;
use crate::domains::Domains;
use crate::error::ModelError;
use crate::model::Entry;
use crate::propagation::NetworkBuilder;
use crate::statement::{Claim, Compiler, Precedence};
use crate::variables::{Atom, IntVar};

/// Narrows `domains` by the entries that say no more than one atom. False if they contradict each other.
pub(crate) fn apply_facts<'a>(entries: impl IntoIterator<Item = &'a Entry>, domains: &mut Domains) -> bool {
    let unconditional = entries.into_iter().filter(|entry| entry.conditions.is_empty());
    let mut facts = unconditional.filter_map(|entry| entry.claim.downcast().and_then(AnyOf::fact));
    let facts_hold = facts.all(|atom| domains.enforce(atom).is_ok());
    domains.settle();
    facts_hold
}

/// Adds `entries` to `builder`, each under its conditions and under what `switch` gives for its place.
/// Variables that they make are added to `declared` too. Returns how many variables are in sums of distinct ones.
pub(crate) fn compile_entries(
    entries: &[Entry],
    switch: impl Fn(usize) -> Option<Atom>,
    declared: &mut Domains,
    builder: &mut NetworkBuilder,
) -> Result<usize, ModelError> {
    let mut compiler = Compiler::new(declared, builder);
    entries.iter().enumerate().try_for_each(|(place, entry)| {
        let compile = |compiler: &mut Compiler<'_>| {
            compiler.under(&entry.conditions, |compiler| entry.claim.compile(compiler))
        };
        compiler.under(switch(place).as_slice(), compile).map_err(|error| error.at(entry.origin.location))
    })?;
    let summed = derive::post(&mut compiler)?;
    let (edges, evens) = (compiler.precedences, compiler.evens);
    post_systems(&evens, builder).map_err(ModelError::misuse)?;
    if edges.is_empty() {
        return Ok(summed);
    }
    let stated = edges.iter().filter(|edge| !edge.is_implied);
    let uses = stated.flat_map(Precedence::vars).collect();
    builder.attach_for_many(Box::new(Precedences::new(edges)), uses).map_err(ModelError::misuse)?;
    Ok(summed)
}

/// Adds a variable for each list of views, which is at least their sum and at least the number beside them.
pub(crate) fn compile_sums(sums: &[(&[IntVar], i64)], builder: &mut NetworkBuilder) -> Vec<IntVar> {
    let mut declared = builder.domains.clone();
    let mut compiler = Compiler::new(&mut declared, builder);
    let compile = |&(views, least): &(&[IntVar], i64)| {
        let most = views.iter().map(|&view| compiler.bounds(view).1).fold(0, i64::saturating_add);
        let total = compiler.int_var(&(least..=most.clamp(least, IntVar::MAX)).into());
        let terms = views.iter().map(|&view| (1, view)).chain([(-1, total)]).collect();
        let relation = LinearRelation::AtMost;
        // A sum that is refused leaves its variable free, which only weakens the bound.
        Comparison { terms, relation, bound: 0, domain_consistent: false, truth: None }
            .compile(&mut compiler)
            .ok();
        total
    };
    sums.iter().map(compile).collect()
}
