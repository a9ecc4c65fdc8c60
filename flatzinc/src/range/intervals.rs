//! Interval arithmetic for variables that may have no bounds.

use std::collections::VecDeque;

use arcwise::{IntSet, IntVar};

use crate::problem::{Condition, Linear, Operation, Problem, Relation, Requirement, Term};

/// As a maximum it means "none", and negated as a minimum too. The product of two fits an `i128`.
pub(super) const INFINITY: i128 = 1 << 63;
/// How often a variable's bounds may creep, so that a cycle of requirements ends.
const SMALL_STEPS: u8 = 8;

/// The problem has no solution.
#[derive(Debug)]
pub(crate) struct Impossible;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Interval {
    pub min: i128,
    pub max: i128,
}

impl Interval {
    fn new(min: i128, max: i128) -> Self {
        Self { min: min.clamp(-INFINITY, INFINITY), max: max.clamp(-INFINITY, INFINITY) }
    }

    pub fn around(set: &IntSet) -> Result<Self, Impossible> {
        let (min, max) = set.bounds().ok_or(Impossible)?;
        let min = if min <= -i64::MAX { -INFINITY } else { min.into() };
        Ok(Self { min, max: if max == i64::MAX { INFINITY } else { max.into() } })
    }

    fn within(magnitude: i128) -> Self {
        Self::new(-magnitude, magnitude)
    }

    fn sides_in_range(self) -> [bool; 2] {
        [self.min >= IntVar::MIN.into(), self.max <= IntVar::MAX.into()]
    }

    pub fn is_in_range(self) -> bool {
        self.sides_in_range() == [true; 2]
    }

    /// The interval of `term`, if this is that of its variable.
    pub fn seen_as(self, term: Term) -> Self {
        (if term.negated { self.negated() } else { self }).shifted(term.offset.into())
    }

    pub fn magnitude(self) -> i128 {
        self.max.max(-self.min)
    }

    fn negated(self) -> Self {
        Self { min: -self.max, max: -self.min }
    }

    fn shifted(self, by: i128) -> Self {
        let min = if self.min == -INFINITY { self.min } else { self.min + by };
        Self::new(min, if self.max == INFINITY { self.max } else { self.max + by })
    }

    fn times(self, other: Self) -> Self {
        let [a, b, c, d] =
            [self.min * other.min, self.min * other.max, self.max * other.min, self.max * other.max];
        Self::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }

    pub fn intersection(self, other: Self) -> Result<Self, Impossible> {
        let common = Self { min: self.min.max(other.min), max: self.max.min(other.max) };
        if common.min <= common.max { Ok(common) } else { Err(Impossible) }
    }
}

pub(super) fn declared(problem: &Problem) -> Result<Vec<Interval>, Impossible> {
    problem.variables.iter().map(|variable| Interval::around(&variable.domain)).collect()
}

/// For each variable, the indexes of its requirements: one for each time that a requirement names it.
pub(super) fn users(requirements: &[(Requirement, usize)], variables: usize) -> Vec<Vec<usize>> {
    let mut users = vec![Vec::new(); variables];
    for (index, (requirement, _)) in requirements.iter().enumerate() {
        requirement.for_each_term(|term| users[term.index()].push(index));
    }
    users
}

/// Narrows the variables' `intervals` by what `requirements` imply.
pub(super) fn infer(
    requirements: &[(Requirement, usize)],
    mut intervals: Vec<Interval>,
) -> Result<Vec<Interval>, Impossible> {
    let users = users(requirements, intervals.len());
    let mut steps_left = vec![SMALL_STEPS; intervals.len()];
    let mut queue: VecDeque<_> = (0..requirements.len()).collect();
    let (mut queued, mut found) = (vec![true; queue.len()], Vec::new());
    while let Some(requirement) = queue.pop_front() {
        queued[requirement] = false;
        Deductions { intervals: &intervals, found: &mut found }.draw_from(&requirements[requirement].0)?;
        for (var, implied) in found.drain(..) {
            let old = intervals[var];
            let new = old.intersection(implied)?;
            intervals[var] = new;
            if new != old && (steps_left[var] > 0 || new.sides_in_range() != old.sides_in_range()) {
                steps_left[var] = steps_left[var].saturating_sub(1);
                queue.extend(users[var].iter().filter(|&&user| !std::mem::replace(&mut queued[user], true)));
            }
        }
    }
    Ok(intervals)
}

/// Reads the variables' intervals, and collects what requirements imply about them.
struct Deductions<'a> {
    intervals: &'a [Interval],
    /// Variables by index, each with an interval that holds it.
    found: &'a mut Vec<(usize, Interval)>,
}

impl Deductions<'_> {
    fn draw_from(&mut self, requirement: &Requirement) -> Result<(), Impossible> {
        match requirement {
            Requirement::Linear(linear, Condition::Always) if linear.relation != Relation::NotEqual => {
                self.at_most(linear, 1);
                if linear.relation == Relation::Equal {
                    self.at_most(linear, -1);
                }
            }
            Requirement::Member(term, set, Condition::Always) => self.holds(*term, Interval::around(set)?),
            Requirement::Arithmetic(operation, terms) => self.arithmetic(*operation, *terms),
            Requirement::Absolute([value, magnitude]) => {
                self.holds(*magnitude, Interval::new(0, self.of(*value).magnitude()));
                self.holds(*value, Interval::within(self.of(*magnitude).max));
            }
            Requirement::Maximum(terms, result) => {
                self.holds(*result, self.merge(terms, i128::max)?);
                let ceiling = Interval::new(-INFINITY, self.of(*result).max);
                terms.iter().for_each(|&term| self.holds(term, ceiling));
            }
            Requirement::Element { array, value, .. } => self.holds(*value, self.merge(array, i128::min)?),
            _ => {}
        }
        Ok(())
    }

    fn of(&self, term: Term) -> Interval {
        self.intervals[term.index()].seen_as(term)
    }

    fn holds(&mut self, term: Term, interval: Interval) {
        let raw = interval.shifted(-i128::from(term.offset));
        self.found.push((term.index(), if term.negated { raw.negated() } else { raw }));
    }

    /// From the minimum that `pick` prefers, up to the largest maximum.
    fn merge(&self, terms: &[Term], pick: fn(i128, i128) -> i128) -> Result<Interval, Impossible> {
        let intervals = terms.iter().map(|&term| self.of(term));
        intervals.reduce(|a, b| Interval { min: pick(a.min, b.min), max: a.max.max(b.max) }).ok_or(Impossible)
    }

    fn arithmetic(&mut self, operation: Operation, [left, right, result]: [Term; 3]) {
        let (x, y, z) = (self.of(left), self.of(right), self.of(result));
        match operation {
            Operation::Product => {
                self.holds(result, x.times(y));
                for (factor, other) in [(left, y), (right, x)] {
                    if z.min > 0 || z.max < 0 || other.min > 0 || other.max < 0 || left == right {
                        self.holds(factor, Interval::within(z.magnitude()));
                    }
                }
            }
            Operation::Quotient => {
                self.holds(result, Interval::within(x.magnitude()));
                self.holds(left, Interval::within((z.magnitude() + 1) * y.magnitude()));
            }
            Operation::Remainder => self.holds(result, Interval::within(x.magnitude().min(y.magnitude()))),
            Operation::CappedProduct | Operation::CappedPower => {}
            Operation::Power => {
                let exponent = y.max.clamp(0, 64) as u32;
                self.holds(result, Interval::within(x.magnitude().saturating_pow(exponent).max(1)));
                if y.min > 0 {
                    self.holds(left, Interval::within(z.magnitude()));
                }
            }
        }
    }

    /// Takes `sign` times the sum to be at most `sign` times the constant. Gives up on overflow.
    fn at_most(&mut self, linear: &Linear, sign: i128) -> Option<()> {
        // Each summand as a positive weight, a term, and the least that it adds if there is a least.
        let summands = linear.terms.iter().filter(|&&(weight, _)| weight != 0).map(|&(weight, term)| {
            let weight = sign * i128::from(weight);
            let term = if weight < 0 { -term } else { term };
            let min = self.of(term).min;
            (weight.abs(), term, (min != -INFINITY).then_some(weight.abs() * min))
        });
        let summands: Vec<_> = summands.collect();
        let unbounded = summands.iter().filter(|(.., least)| least.is_none()).count();
        let mut leasts = summands.iter().filter_map(|&(.., least)| least);
        let slack = leasts.try_fold(sign * linear.constant, i128::checked_sub)?;
        for (weight, term, least) in summands {
            if unbounded == usize::from(least.is_none()) {
                let max = slack.checked_add(least.unwrap_or(0))?.div_euclid(weight);
                self.holds(term, Interval::new(-INFINITY, max));
            }
        }
        Some(())
    }
}
