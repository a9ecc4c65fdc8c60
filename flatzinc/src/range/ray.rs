//! Proving that an objective has no bound.
//!
//! A ray is a step for each variable, such that a solution stays one however often all the steps
//! are taken. If the objective gains by its step, there is no best solution.

use std::cmp::Ordering;

use crate::error::Result;
use crate::problem::{Condition, Linear, Operation, Problem, Relation, Requirement, Term};

/// A problem whose solutions are improving rays from the solution `values` of `problem`, with no step
/// longer than `longest`. Only variables that have a [cut](super::bound) and no declared bound move.
pub(crate) fn rays(problem: &Problem, cuts: &[Term], values: &[i64], longest: i64) -> Result<Problem> {
    let mut rays = Rays { values, steps: vec![Term::ZERO; values.len()], problem: Problem::new() };
    for cut in cuts {
        let variable = &problem.variables[cut.index()];
        if variable.is_endless && rays.steps[cut.index()] == Term::ZERO {
            rays.steps[cut.index()] = rays.problem.declare((-longest..=longest).into(), variable.at)?;
        }
    }
    let gain = problem.objective.map_or(Term::ZERO, |objective| rays.step(objective.gain()));
    rays.require([(-1, gain)], Relation::AtMost, -1, Condition::Always);
    for (requirement, _) in &problem.requirements {
        if requirement.has_term(|term| rays.step(term) != Term::ZERO) {
            rays.preserve(requirement)?;
        }
    }
    Ok(rays.problem)
}

struct Rays<'a> {
    values: &'a [i64],
    /// By the index of a variable, its step as a term of `problem`.
    steps: Vec<Term>,
    problem: Problem,
}

impl Rays<'_> {
    fn value(&self, term: Term) -> i128 {
        term.show(self.values[term.index()].into())
    }

    fn step(&self, term: Term) -> Term {
        let step = self.steps[term.index()];
        if term.negated { -step } else { step }
    }

    fn add(&mut self, requirement: Requirement) {
        self.problem.requirements.push((requirement, 0));
    }

    fn require(
        &mut self,
        steps: impl IntoIterator<Item = (i64, Term)>,
        relation: Relation,
        constant: i64,
        condition: Condition,
    ) {
        self.add(Requirement::Linear(Linear::new(steps, relation, constant), condition));
    }

    /// Asks of the steps enough that `requirement` goes on holding.
    fn preserve(&mut self, requirement: &Requirement) -> Result<()> {
        match *requirement {
            Requirement::Linear(_, Condition::If(truth))
            | Requirement::Member(_, _, Condition::If(truth))
                if self.value(truth) == 0 => {}
            Requirement::Linear(ref linear, _) => self.comparison(linear),
            Requirement::Arithmetic(Operation::Product, [x, y, z]) => {
                // While one factor stands still, the product is linear in the other.
                let x_stands = self.problem.declare((0..=1).into(), 0)?;
                for (still, moving, case) in [(x, y, x_stands), (y, x, !x_stands)] {
                    let growth = [(self.value(still) as i64, self.step(moving)), (-1, self.step(z))];
                    self.require([(1, self.step(still))], Relation::Equal, 0, Condition::If(case));
                    self.require(growth, Relation::Equal, 0, Condition::If(case));
                }
            }
            Requirement::Absolute([value, magnitude]) => self.maximum(&[value, -value], magnitude),
            Requirement::Maximum(ref terms, result) => self.maximum(terms, result),
            Requirement::Element { index, ref array, value } => {
                self.add(Requirement::equal(self.step(index), Term::ZERO));
                self.add(Requirement::equal(self.step(array[self.value(index) as usize]), self.step(value)));
            }
            _ => requirement.for_each_term(|term| self.add(Requirement::equal(self.step(term), Term::ZERO))),
        }
        Ok(())
    }

    /// Keeps the sum on the side of the constant where it is, and so the comparison true or false.
    fn comparison(&mut self, linear: &Linear) {
        let sum = linear
            .terms
            .iter()
            .try_fold(0_i128, |sum, &(weight, term)| sum.checked_add(i128::from(weight) * self.value(term)));
        let (sign, relation) = match (sum.map(|sum| sum.cmp(&linear.constant)), linear.relation) {
            (Some(Ordering::Less), _) | (Some(Ordering::Equal), Relation::AtMost) => (1, Relation::AtMost),
            (Some(Ordering::Greater), _) => (-1, Relation::AtMost),
            (Some(Ordering::Equal) | None, _) => (1, Relation::Equal),
        };
        let steps: Vec<_> =
            linear.terms.iter().map(|&(weight, term)| (sign * weight, self.step(term))).collect();
        self.require(steps, relation, 0, Condition::Always);
    }

    /// The result keeps pace with one of the largest terms, and no term gains on it.
    fn maximum(&mut self, terms: &[Term], result: Term) {
        for &term in terms {
            let lead = [(1, self.step(term)), (-1, self.step(result))];
            self.require(lead, Relation::AtMost, 0, Condition::Always);
        }
        let largest = terms.iter().filter(|&&term| self.value(term) == self.value(result));
        self.add(Requirement::Maximum(largest.map(|&term| self.step(term)).collect(), self.step(result)));
    }
}
