//! Every solution, once.

use crate::propagation::Stopped;
use crate::search::core::{Answer, Core};

/// Goes on to a solution that has not been listed. False if there is none.
#[inline]
pub(in crate::search) fn next(core: &mut Core) -> Result<bool, Stopped> {
    core.pass_solution();
    Ok(core.run()? == Answer::Solution)
}
