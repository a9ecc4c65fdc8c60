//! Intermediate results beyond the engine's range.
//!
//! A capped variable holds its true value while that is in range, and otherwise the nearer end of
//! the range. Products, powers, magnitudes, maxima and elements can be computed from capped values,
//! and a capped value compares with a small one as the true value does.

use arcwise::{IntSet, IntVar};

use super::intervals::{INFINITY, Impossible, Interval, declared, infer, users};
use crate::problem::{Linear, Operation, Problem, Requirement, Term, Variable};

const LIMIT: i128 = IntVar::MAX as i128;

/// Makes `requirement` speak of capped values, if it needs a change for that.
pub(super) fn cap(requirement: &mut Requirement) {
    match requirement {
        Requirement::Arithmetic(operation @ Operation::Product, _) => *operation = Operation::CappedProduct,
        Requirement::Arithmetic(operation @ Operation::Power, _) => *operation = Operation::CappedPower,
        _ => {}
    }
}

/// The capped values of a variable that lies in both `domain` and `interval`.
pub(super) fn capped_domain(domain: &IntSet, interval: Interval) -> IntSet {
    let [min, max] = [interval.min, interval.max].map(|end| end.clamp(-LIMIT, LIMIT) as i64);
    let inside = domain.intersection(&(min..=max).into());
    let ends = [min, max].into_iter().filter(|end| end.abs() == IntVar::MAX);
    inside.ranges().chain(ends.map(|end| end..=end)).collect()
}

/// The result of `requirement`, if it is a function that can be computed from capped values.
pub(super) fn capped_result(requirement: &Requirement, intervals: &[Interval]) -> Option<Term> {
    let is_in_range = |term: &Term| intervals[term.index()].is_in_range();
    match requirement {
        Requirement::Arithmetic(Operation::Power, [base, exponent, result]) => {
            (is_in_range(base) && is_in_range(exponent)).then_some(*result)
        }
        Requirement::Arithmetic(Operation::Product, [.., result])
        | Requirement::Absolute([_, result])
        | Requirement::Maximum(_, result)
        | Requirement::Element { value: result, .. } => Some(*result),
        _ => None,
    }
}

/// Whether capping a value never moves it into `set` or out of it.
pub(super) fn is_small(set: &IntSet) -> bool {
    set.bounds().is_none_or(|(min, max)| IntVar::MIN < min && max < IntVar::MAX)
}

/// By index, the variables beyond the range whose capping neither loses a solution nor adds one:
/// they are not shown, each is computed from others by one requirement, and none needs their true value.
pub(super) fn cappable(problem: &Problem, intervals: &[Interval]) -> Result<Vec<bool>, Impossible> {
    let is_wide = |term: Term| !intervals[term.index()].is_in_range();
    let users = users(&problem.requirements, intervals.len());
    let mut is_capped = computed(problem, intervals, &users);
    if !is_capped.contains(&true) {
        return Ok(is_capped);
    }
    let implied =
        infer(&problem.requirements, declared(problem)?.into_iter().map(without_far_ends).collect())?;
    for (index, variable) in problem.variables.iter().enumerate() {
        is_capped[index] &= far_ends_are_implied(variable, implied[index]);
    }
    let shown = problem.outputs.iter().flat_map(|output| output.terms.iter().copied());
    shown.chain(problem.objective.map(|goal| goal.term)).for_each(|term| is_capped[term.index()] = false);

    // A variable that is cut may stand at the end of the range and mean it, so it cuts its neighbours.
    let mut spoilt: Vec<_> = (0..problem.requirements.len()).collect();
    spoilt.retain(|&index| {
        let requirement = &problem.requirements[index].0;
        requirement.has_term(is_wide)
            && (!is_exact(requirement, intervals)
                || requirement.has_term(|term| is_wide(term) && !is_capped[term.index()]))
    });
    let mut is_seen = vec![false; problem.requirements.len()];
    while let Some(requirement) = spoilt.pop() {
        if !std::mem::replace(&mut is_seen[requirement], true) {
            problem.requirements[requirement].0.for_each_term(|term| {
                if std::mem::take(&mut is_capped[term.index()]) {
                    spoilt.extend(&users[term.index()]);
                }
            });
        }
    }
    Ok(is_capped)
}

/// By index, the variables beyond the range that are the result of just one function, with no cycle.
/// Two results that are both capped need not be equal.
fn computed(problem: &Problem, intervals: &[Interval], users: &[Vec<usize>]) -> Vec<bool> {
    let is_wide = |term: Term| !intervals[term.index()].is_in_range();
    let mut definitions = vec![0_usize; intervals.len()];
    // For each function with such a result: that, and how many of its arguments are still to come.
    let mut waiting = vec![None; problem.requirements.len()];
    for ((requirement, _), waiting) in problem.requirements.iter().zip(&mut waiting) {
        if let Some(result) = capped_result(requirement, intervals).filter(|&result| is_wide(result)) {
            let mut wide_terms = 0;
            requirement.for_each_term(|term| wide_terms += usize::from(is_wide(term)));
            definitions[result.index()] += 1;
            *waiting = Some((result.index(), wide_terms - 1));
        }
    }
    let mut ready: Vec<_> =
        waiting.iter().flatten().filter(|(_, left)| *left == 0).map(|&(var, _)| var).collect();
    let mut is_computed = vec![false; intervals.len()];
    while let Some(var) = ready.pop() {
        is_computed[var] = definitions[var] == 1;
        for &user in users[var].iter().filter(|_| is_computed[var]) {
            if let Some((result, left @ 1..)) = &mut waiting[user] {
                *left -= 1;
                ready.extend((*left == 0).then_some(*result));
            }
        }
    }
    is_computed
}

fn without_far_ends(interval: Interval) -> Interval {
    let end = |end: i128, none| if end.abs() < LIMIT { end } else { none };
    Interval { min: end(interval.min, -INFINITY), max: end(interval.max, INFINITY) }
}

/// A capped value cannot be checked against a bound beyond the range, so the requirements must imply it.
fn far_ends_are_implied(variable: &Variable, implied: Interval) -> bool {
    variable.is_endless
        || variable
            .domain
            .ranges()
            .any(|range| i128::from(*range.start()) <= implied.min && implied.max <= i128::from(*range.end()))
}

/// Whether `requirement` says the same of capped values as of true ones.
fn is_exact(requirement: &Requirement, intervals: &[Interval]) -> bool {
    let interval = |term: Term| intervals[term.index()].seen_as(term);
    match requirement {
        Requirement::Linear(linear, _) => is_swamped(linear, intervals),
        Requirement::Member(_, set, _) => is_small(set),
        _ => {
            capped_result(requirement, intervals).is_some()
                && !requirement.has_term(|term| interval(term).magnitude() == LIMIT)
        }
    }
}

/// Whether the sum has one term beyond the range, which at its cap outweighs all else.
fn is_swamped(linear: &Linear, intervals: &[Interval]) -> bool {
    let (wide, narrow): (Vec<_>, Vec<_>) =
        linear.terms.iter().partition(|(_, term)| !intervals[term.index()].is_in_range());
    let rest = narrow.iter().fold(linear.constant.abs(), |sum, &&(weight, term)| {
        sum.saturating_add(i128::from(weight).abs() * intervals[term.index()].seen_as(term).magnitude())
    });
    matches!(wide[..], [&(weight, _)] if rest < i128::from(weight).abs() * LIMIT)
}
