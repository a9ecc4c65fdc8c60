//! Compiling a finished model.

use std::sync::Arc;

use super::aim::Aim;
use super::definitions::Definitions;
use super::inlined::inline;
use super::mapping::Mapping;
use super::parts::{apply_facts, compile_entries};
use crate::domains::Domains;
use crate::error::ModelError;
use crate::model::{Entry, Model};
use crate::presolve::{Presolved, Replacements, presolve};
use crate::propagation::{Inference, Network, NetworkBuilder, add_scope};
use crate::statement::Opaque;
use crate::variables::{IntVar, VarSet};

/// A model counts as one of sums over distinct variables if one variable in this many is in such a sum.
const SUMMED_SHARE: usize = 4;

/// What a model is compiled for.
#[derive(Clone, Copy)]
pub(crate) struct Target<'a> {
    pub inference: Inference,
    pub profiled: bool,
    pub presolve: bool,
    /// The variables that branchers may read, which have to stay as they are. `None` is any.
    pub pinned: Option<&'a [IntVar]>,
    pub distinct_on: Option<&'a [IntVar]>,
}

impl Target<'_> {
    /// The model as it is stated, for no brancher.
    pub fn plain(inference: Inference) -> Self {
        Self { inference, profiled: false, presolve: false, pinned: Some(&[]), distinct_on: None }
    }
}

pub(crate) struct Compiled {
    /// Its propagators are attached, but have not run.
    pub network: Network,
    /// False if compiling has shown that there is no solution.
    pub possible: bool,
    pub aim: Aim,
    /// The variables that tell solutions apart, unless all do.
    pub projection: Option<Vec<IntVar>>,
    pub mapping: Arc<Mapping>,
    /// The statements that the network stands for. One that goes on growing has none here.
    pub entries: Arc<Vec<Entry>>,
}

pub(crate) fn compile(model: &Model, target: &Target<'_>) -> Result<Compiled, ModelError> {
    model.check()?;
    model.show_warnings();
    let mut named = target.pinned.into_iter().chain(target.distinct_on).flatten();
    named.try_for_each(|&var| model.bounds(var).map(drop))?;
    let projection = target.distinct_on.map(<[_]>::to_vec).or_else(|| model.projection(&VarSet::default()));
    if target.presolve && !model.entries.iter().all(Entry::is_opaque) {
        let mut pinned = pinned_vars(model, target)?;
        if target.pinned.is_none() {
            pinned.extend(0..model.domains.vars.len());
        }
        let Ok(Presolved { domains, entries, replacements, projection }) =
            presolve(model, &pinned, projection.as_deref())
        else {
            let empty = build(model, target, model.domains.clone(), Arc::default(), None, projection)?;
            return Ok(Compiled { possible: false, ..empty });
        };
        // A sum can be too large only in its new terms. The model as stated then serves.
        if let Ok(compiled) = build(model, target, domains, entries.into(), Some(replacements), projection) {
            return Ok(compiled);
        }
    }
    if target.inference.cascades() || model.hidden.is_empty() && model.derived.is_empty() {
        return build(model, target, model.domains.clone(), model.entries.clone(), None, projection);
    }
    let mut assigned = pinned_vars(model, target)?;
    assigned.extend(projection.iter().flatten().copied().chain(model.costs()).map(|var| var.index()));
    let is_computed = |index| model.is_helper(index) && !assigned.contains(index);
    let entries = inline(
        &model.entries,
        &model.domains,
        &Definitions::new(&model.entries, &model.domains, is_computed),
    );
    build(model, target, model.domains.clone(), entries.into(), None, projection)
}

/// The variables that the branchers are known to read, and those of the user's propagators.
fn pinned_vars(model: &Model, target: &Target<'_>) -> Result<VarSet, ModelError> {
    let (mut vars, mut scratch) = (target.pinned.unwrap_or_default().to_vec(), None);
    for entry in model.entries.iter() {
        let Some(Opaque(propagator)) = entry.claim.downcast() else { continue };
        let scratch = scratch.get_or_insert_with(|| {
            let mut domains = model.domains.clone();
            apply_facts(model.entries.iter(), &mut domains);
            domains
        });
        add_scope(propagator.clone(), scratch, target.inference, &mut vars)
            .map_err(|misuse| ModelError::misuse(misuse).at(entry.origin.location))?;
    }
    let mut pinned = VarSet::default();
    pinned.extend(vars.into_iter().map(IntVar::index));
    Ok(pinned)
}

fn build(
    model: &Model,
    target: &Target<'_>,
    mut declared: Domains,
    entries: Arc<Vec<Entry>>,
    replacements: Option<Replacements>,
    projection: Option<Vec<IntVar>>,
) -> Result<Compiled, ModelError> {
    let mut builder = NetworkBuilder::new(declared.clone(), target.inference, target.profiled);
    // Facts go first, so that propagators size themselves by the narrowed domains.
    builder.refuted |= !apply_facts(entries.iter(), &mut builder.domains);
    let summed = compile_entries(&entries, |_| None, &mut declared, &mut builder)?;
    let mut aim = Aim::new(model, &entries, &declared, replacements.as_ref());
    aim.is_summed = aim.costs.is_empty() && summed * SUMMED_SHARE >= declared.vars.len().max(1);
    drop(declared);
    let (possible, mapping) = (!builder.refuted, Arc::new(Mapping::new(model, replacements)));
    Ok(Compiled { network: builder.build(), possible, aim, projection, mapping, entries })
}
