use crate::constraints::linear::blame_above;
use crate::constraints::toolkit::is_assumed;
use crate::{DeadEnd, IntVar};

/// Blames that one of `vars` lies above `result`, or that all lie below it.
pub(super) fn blame_extremum(dead_end: &mut DeadEnd<'_>, vars: &[IntVar], result: IntVar) {
    if vars.iter().any(|&var| blame_above(dead_end, var, result)) {
        return;
    }
    let highest = vars.iter().map(|&var| dead_end.max(var)).fold(i64::MIN, i64::max);
    let pivot = if is_assumed(dead_end, result) { dead_end.min(result) } else { highest + 1 };
    dead_end.blame(result.at_least(pivot));
    vars.iter().for_each(|&var| dead_end.blame(var.at_most(pivot - 1)));
}
