//! What the global constraints share.

mod bits;
mod blame;
mod graph;
mod peaks;
mod rest;
mod slots;
mod snapshot;

pub(super) use bits::{SparseWords, TrailedBits, all_ones, flag, has, insert, ones, places_by_key};
pub(super) use blame::{blame_absent, blame_as_is, blame_exceeds, blame_taken, blame_within, is_assumed};
pub(super) use graph::{Columns, Graph};
pub(super) use peaks::Peaks;
pub(super) use rest::{MAX_EAGER, Rest};
pub(super) use slots::Slots;
pub(super) use snapshot::Snapshot;

use crate::statement::Vars;
use crate::{Domains, IntVar, LinearExpr, Model, ModelError};

/// A domain with more values than this is not walked to make holes in it.
pub(super) const MAX_HOLED: u64 = 1024;

/// With more variables than this, a propagator asks which of them changed rather than look at all.
pub(super) const LONG: usize = 64;

/// A place from 2 to below `len` that passes `test`, for two watches to move to. Each search goes on
/// from the last one's `cursor`, so that going down a branch takes one pass in all.
#[inline]
pub(super) fn next_watch(cursor: &mut usize, len: usize, test: impl Fn(usize) -> bool) -> Option<usize> {
    let from = (*cursor).max(2);
    *cursor = (from..len).find(|&place| test(place)).or_else(|| (2..from).find(|&place| test(place)))?;
    Some(*cursor)
}

/// A list that a user passed to a constraint, to be kept until it is posted.
pub(super) fn expressions(items: impl IntoIterator<Item = impl Into<LinearExpr>>) -> Vec<LinearExpr> {
    items.into_iter().map(Into::into).collect()
}

/// A variable for each expression.
pub(super) fn define_all(model: &mut Model, expressions: Vec<LinearExpr>) -> Vars {
    expressions.into_iter().map(|expression| model.define(expression)).collect()
}

/// The least minimum and the greatest maximum of `vars`.
pub(super) fn hull(domains: &Domains, vars: &[IntVar]) -> (i64, i64) {
    let widen = |(low, high): (i64, i64), &var| (low.min(domains.min(var)), high.max(domains.max(var)));
    vars.iter().fold((IntVar::MAX, IntVar::MIN), widen)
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
pub(super) fn fixed_difference(domains: &Domains, x: IntVar, y: IntVar) -> Option<i64> {
    let difference = domains.min(x) - domains.min(y);
    (x == y + difference).then_some(difference)
}
