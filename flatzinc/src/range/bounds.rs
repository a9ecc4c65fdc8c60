//! Giving every variable bounds that the engine can hold.
//!
//! Where the requirements imply none, a variable is either [capped](super::capping), which loses nothing,
//! or cut to the engine's range. That may lose solutions, so a search then proves nothing by itself:
//! [`relax`](super::relax()) gives the problem on which a proof has to rest.

use arcwise::IntVar;

use super::capping::{cap, cappable, capped_domain};
use super::intervals::{Impossible, Interval, declared, infer};
use crate::problem::{Problem, Term};

/// Whether every domain is declared within the engine's range.
pub(crate) fn is_bounded(problem: &Problem) -> bool {
    let mut intervals = problem.variables.iter().flat_map(|variable| Interval::around(&variable.domain));
    intervals.all(Interval::is_in_range)
}

/// Narrows every domain to the engine's range. Returns the cuts: each variable that may have lost
/// solutions above the range, and the negative of each that may have lost some below it.
pub(crate) fn bound(problem: &mut Problem) -> Result<Vec<Term>, Impossible> {
    if is_bounded(problem) {
        return Ok(Vec::new());
    }
    let intervals = infer(&problem.requirements, declared(problem)?)?;
    let is_capped = cappable(problem, &intervals)?;
    for (requirement, _) in &mut problem.requirements {
        if requirement.has_term(|term| is_capped[term.index()]) {
            cap(requirement);
        }
    }
    let (limit, mut cuts) = (i128::from(IntVar::MAX), Vec::new());
    for (index, (variable, &interval)) in problem.variables.iter_mut().zip(&intervals).enumerate() {
        if is_capped[index] {
            variable.domain = capped_domain(&variable.domain, interval);
            continue;
        }
        let range =
            interval.min.clamp(-limit, limit + 1) as i64..=interval.max.clamp(-limit - 1, limit) as i64;
        variable.domain = variable.domain.intersection(&range.into());
        let var = Term::variable(index);
        cuts.extend([var, -var].into_iter().filter(|&side| interval.seen_as(side).max > limit));
    }
    Ok(cuts)
}
