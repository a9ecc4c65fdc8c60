//! Compiling statements, one after another.

use crate::constraints::{AnyOf, Precedences, post_systems};
use crate::domains::Domains;
use crate::error::ModelError;
use crate::model::Entry;
use crate::propagation::NetworkBuilder;
use crate::statement::{Compiler, Precedence};
use crate::variables::Atom;

/// Narrows `domains` by the entries that say no more than one atom. False if they contradict each other.
pub(crate) fn apply_facts<'a>(entries: impl IntoIterator<Item = &'a Entry>, domains: &mut Domains) -> bool {
    let unconditional = entries.into_iter().filter(|entry| entry.conditions.is_empty());
    let mut facts = unconditional.filter_map(|entry| entry.claim.downcast().and_then(AnyOf::fact));
    let facts_hold = facts.all(|atom| domains.enforce(atom).is_ok());
    domains.settle();
    facts_hold
}

/// Adds `entries` to `builder`, each under its conditions and under what `switch` gives for its place.
/// Variables that they make are added to `declared` too.
pub(crate) fn compile_entries(
    entries: &[Entry],
    switch: impl Fn(usize) -> Option<Atom>,
    declared: &mut Domains,
    builder: &mut NetworkBuilder,
) -> Result<(), ModelError> {
    let mut compiler = Compiler::new(declared, builder);
    entries.iter().enumerate().try_for_each(|(place, entry)| {
        let compile = |compiler: &mut Compiler<'_>| {
            compiler.under(&entry.conditions, |compiler| entry.claim.compile(compiler))
        };
        compiler.under(switch(place).as_slice(), compile).map_err(|error| error.at(entry.origin.location))
    })?;
    let (edges, evens) = (compiler.precedences, compiler.evens);
    post_systems(&evens, builder).map_err(ModelError::misuse)?;
    if edges.is_empty() {
        return Ok(());
    }
    let stated = edges.iter().filter(|edge| !edge.is_implied);
    let uses = stated.flat_map(Precedence::vars).collect();
    builder.attach_for_many(Box::new(Precedences::new(edges)), uses).map_err(ModelError::misuse)
}
