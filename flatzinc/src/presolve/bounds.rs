//! Giving every variable bounds that the engine can hold.
//!
//! Where the rules imply none, the engine's own range is imposed. That may cut solutions off, so a
//! search then proves nothing by itself: [`relax`] gives the problem on which a proof has to rest.

use std::collections::VecDeque;

use arcwise::IntVar;

use super::Impossible;
use super::intervals::{Deductions, Interval};
use super::store::intersection;
use crate::problem::{Condition, Linear, Problem, Relation, Rule};

/// How often a variable's bounds may creep, so that a cycle of rules ends.
const SMALL_STEPS: u8 = 8;

fn sides_in_range(interval: Interval) -> [bool; 2] {
    [interval.min >= IntVar::MIN.into(), interval.max <= IntVar::MAX.into()]
}

fn is_in_range(interval: Interval) -> bool {
    sides_in_range(interval) == [true; 2]
}

/// Whether every domain is declared within the engine's range.
pub(crate) fn is_bounded(problem: &Problem) -> bool {
    problem.variables.iter().flat_map(|variable| Interval::around(&variable.domain)).all(is_in_range)
}

/// Narrows every domain to the engine's range. Returns the variables, by index, that may have lost
/// solutions by it.
pub(crate) fn bound(problem: &mut Problem) -> Result<Vec<usize>, Impossible> {
    if is_bounded(problem) {
        return Ok(Vec::new());
    }
    let intervals = infer(problem)?;
    let limit = i128::from(IntVar::MAX);
    for (variable, interval) in problem.variables.iter_mut().zip(&intervals) {
        let range =
            interval.min.clamp(-limit, limit + 1) as i64..=interval.max.clamp(-limit - 1, limit) as i64;
        variable.domain = intersection(&variable.domain, &range.into());
    }
    Ok((0..intervals.len()).filter(|&index| !is_in_range(intervals[index])).collect())
}

fn infer(problem: &Problem) -> Result<Vec<Interval>, Impossible> {
    let domains = problem.variables.iter().map(|variable| Interval::around(&variable.domain));
    let mut intervals = domains.collect::<Result<Vec<_>, _>>()?;
    let mut users = vec![Vec::new(); intervals.len()];
    for (index, (rule, _)) in problem.rules.iter().enumerate() {
        rule.for_each_term(|term| users[term.index()].push(index));
    }
    let mut steps_left = vec![SMALL_STEPS; intervals.len()];
    let mut queue: VecDeque<_> = (0..problem.rules.len()).collect();
    let (mut queued, mut found) = (vec![true; queue.len()], Vec::new());
    while let Some(rule) = queue.pop_front() {
        queued[rule] = false;
        Deductions { intervals: &intervals, found: &mut found }.draw_from(&problem.rules[rule].0)?;
        for (var, implied) in found.drain(..) {
            let old = intervals[var];
            let new = old.intersection(implied)?;
            intervals[var] = new;
            if new != old && (steps_left[var] > 0 || sides_in_range(new) != sides_in_range(old)) {
                steps_left[var] = steps_left[var].saturating_sub(1);
                queue.extend(users[var].iter().filter(|&&user| !std::mem::replace(&mut queued[user], true)));
            }
        }
    }
    Ok(intervals)
}

/// What is left to refute after a search within the engine's range has ended with the objective
/// `best`, or with no solution: nothing, or the rules on the variables that stay in range, together
/// with the place of a variable that does not.
pub(crate) fn relax(mut problem: Problem, best: Option<i64>) -> Option<(Problem, usize)> {
    if let Some((objective, best)) = problem.objective.take().zip(best) {
        let sign = if objective.maximize { -1 } else { 1 };
        let better = Linear::new([(sign, objective.term)], Relation::AtMost, sign * best - 1);
        problem.rules.push((Rule::Linear(better, Condition::Always), problem.solve_at));
    }
    let cut = bound(&mut problem).ok()?;
    let at = problem.variables[*cut.first()?].at;
    cut.iter().for_each(|&var| problem.variables[var].domain = [0].into());
    problem.rules.retain(|(rule, _)| {
        let mut is_kept = true;
        rule.for_each_term(|term| is_kept &= cut.binary_search(&term.index()).is_err());
        is_kept
    });
    Some((problem, at))
}
