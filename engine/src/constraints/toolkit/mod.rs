//! What the global constraints share. Like them, it needs only the public API.

mod bits;
mod snapshot;

pub(super) use bits::{TrailedBits, flag, ones};
pub(super) use snapshot::Snapshot;

use crate::{DeadEnd, IntVar, Model, ModelError};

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

/// Blames no more than it takes to keep `var` among the `allowed` values, which are few.
pub(super) fn blame_within(dead_end: &mut DeadEnd<'_>, var: IntVar, allowed: impl Fn(i64) -> bool) {
    let (mut min, mut max) = (dead_end.min(var), dead_end.max(var));
    while allowed(min - 1) {
        min -= 1;
    }
    while allowed(max + 1) {
        max += 1;
    }
    if min == max {
        return dead_end.blame(var.is(min));
    }
    dead_end.blame(var.at_least(min));
    dead_end.blame(var.at_most(max));
    dead_end.blame_missing(var, |value| !allowed(value));
}
