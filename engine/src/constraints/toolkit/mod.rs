//! What the global constraints share. Like them, it needs only the public API.

mod bits;
mod blame;
mod graph;
mod slots;
mod snapshot;

pub(super) use bits::{SparseWords, TrailedBits, all_ones, flag, has, insert, ones, places_by_key};
pub(super) use blame::{blame_absent, blame_as_is, blame_exceeds, blame_within, is_assumed};
pub(super) use graph::{Columns, Graph};
pub(super) use slots::Slots;
pub(super) use snapshot::Snapshot;

use crate::{IntVar, LinearExpr, Model, ModelError};

/// A domain with more values than this is not walked to make holes in it.
pub(super) const MAX_HOLED: u64 = 1024;

/// A list that a user passed to a constraint, to be kept until it is posted.
pub(super) fn expressions(items: impl IntoIterator<Item = impl Into<LinearExpr>>) -> Vec<LinearExpr> {
    items.into_iter().map(Into::into).collect()
}

/// A variable for each expression.
pub(super) fn define_all(model: &mut Model, expressions: Vec<LinearExpr>) -> Vec<IntVar> {
    expressions.into_iter().map(|expression| model.define(expression)).collect()
}

/// The least minimum and the greatest maximum of `vars`, or why the model cannot use one.
pub(super) fn hull(model: &Model, vars: &[IntVar]) -> Result<(i64, i64), ModelError> {
    vars.iter().try_fold((IntVar::MAX, IntVar::MIN), |(low, high), &var| {
        let (min, max) = model.bounds(var)?;
        Ok((low.min(min), high.max(max)))
    })
}

/// Makes the model impossible.
pub(super) fn post_false(model: &mut Model) {
    let zero = model.constant(0);
    model.post(zero.is(1));
}

/// Checks that two arrays of a constraint go together, element by element.
pub(super) fn same_length(first: (&str, usize), second: (&str, usize)) -> Result<(), ModelError> {
    if first.1 == second.1 {
        return Ok(());
    }
    Err(ModelError::new(format!(
        "there are {} {} but {} {}; give as many of each",
        first.1, first.0, second.1, second.0
    )))
}

/// `x - y`, if both are views of one variable that differ only in their offsets.
pub(super) fn fixed_difference(model: &Model, x: IntVar, y: IntVar) -> Result<Option<i64>, ModelError> {
    let difference = model.bounds(x)?.0 - model.bounds(y)?.0;
    Ok((x == y + difference).then_some(difference))
}
