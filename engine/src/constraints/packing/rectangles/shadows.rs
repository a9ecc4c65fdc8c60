//! Seen along one axis, rectangles are tasks that share the breadth of the floor.

use super::{Extent, Rectangle};
use crate::constraints::scheduling::Resource;
use crate::statement::{Claim, Compiler};
use crate::{IntVar, ModelError};

/// How far the floor reaches along `axis`.
pub(super) fn span(compiler: &Compiler<'_>, all: &[Rectangle], axis: usize) -> i64 {
    let (low, high) = all.iter().fold((i64::MAX, i64::MIN), |(low, high), rectangle| {
        let Extent { start, size } = rectangle.extents[axis];
        let (first, last) = compiler.narrowed_bounds(start);
        (low.min(first), high.max(last + compiler.narrowed_bounds(size).1.max(0)))
    });
    high.saturating_sub(low)
}

/// The rectangles that cross any one line through `axis` fit in the floor's `breadth`.
pub(super) fn post_shadows(
    compiler: &mut Compiler<'_>,
    all: &[Rectangle],
    axis: usize,
    breadth: i64,
) -> Result<(), ModelError> {
    if breadth > IntVar::MAX {
        return Ok(());
    }
    let starts = all.iter().map(|rectangle| rectangle.extents[axis].start).collect();
    let durations = all.iter().map(|rectangle| rectangle.extents[axis].size).collect();
    let demands = all.iter().map(|rectangle| rectangle.extents[1 - axis].size).collect();
    let always = compiler.constant(1).at_least(1);
    let presences = Some(all.iter().map(|rectangle| rectangle.presence.unwrap_or(always)).collect());
    Resource { starts, durations, demands, capacity: compiler.constant(breadth), presences }.compile(compiler)
}
