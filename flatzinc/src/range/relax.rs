//! What is left to refute after a search within the engine's range.

use arcwise::IntVar;
use foldhash::HashMap;

use super::capping::{cap, capped_domain, capped_result, is_small};
use super::intervals::{Interval, declared, infer};
use crate::error::Result;
use crate::problem::{Condition, Linear, Problem, Relation, Requirement, Term};

/// A bounded problem that has a solution if `problem` has one that is better than `best` and lies
/// beyond one of the [`cuts`](super::bound), with the place of such a cut. There is none if bounds
/// alone rule that out.
///
/// Every variable is [capped](super::capping), and the requirements keep what they say of capped values.
pub(crate) fn relax(
    mut problem: Problem,
    cuts: &[Term],
    best: Option<i64>,
) -> Result<Option<(Problem, usize)>> {
    if let Some((objective, best)) = problem.objective.take().zip(best) {
        let sign = if objective.maximize { -1 } else { 1 };
        let better = Linear::new([(sign, objective.term)], Relation::AtMost, sign * best - 1);
        problem.requirements.push((Requirement::Linear(better, Condition::Always), problem.solve_at));
    }
    let Ok(intervals) = declared(&problem).and_then(|start| infer(&problem.requirements, start)) else {
        return Ok(None);
    };
    let is_open = |cut: &Term| intervals[cut.index()].seen_as(*cut).max > IntVar::MAX.into();
    let cuts: Vec<_> = cuts.iter().copied().filter(is_open).collect();
    let Some(at) = cuts.first().map(|cut| problem.variables[cut.index()].at) else { return Ok(None) };
    for (variable, &interval) in problem.variables.iter_mut().zip(&intervals) {
        variable.domain = capped_domain(&variable.domain, interval);
    }
    let requirements = std::mem::take(&mut problem.requirements);
    let mut relaxation = Relaxation { problem, intervals, at_cap: HashMap::default(), at };
    let beyond = cuts.into_iter().map(|cut| relaxation.at_cap(cut)).collect::<Result<_>>()?;
    relaxation.add(Requirement::Clause(beyond, Condition::Always));
    for (requirement, at) in requirements {
        relaxation.at = at;
        relaxation.weaken(requirement)?;
    }
    Ok(Some((relaxation.problem, at)))
}

struct Relaxation {
    problem: Problem,
    /// Of the true values.
    intervals: Vec<Interval>,
    at_cap: HashMap<Term, Term>,
    /// The place of the requirement being weakened.
    at: usize,
}

impl Relaxation {
    fn add(&mut self, requirement: Requirement) {
        self.problem.requirements.push((requirement, self.at));
    }

    /// The Boolean that says `term` is at the top of the range, so that its true value may be larger.
    fn at_cap(&mut self, term: Term) -> Result<Term> {
        if self.intervals[term.index()].seen_as(term).max <= IntVar::MAX.into() || term.value().is_some() {
            return Ok(Term::ZERO);
        }
        if let Some(&truth) = self.at_cap.get(&term) {
            return Ok(truth);
        }
        let truth = self.problem.declare((0..=1).into(), self.at)?;
        let reaches = Linear::new([(-1, term)], Relation::AtMost, -IntVar::MAX);
        self.add(Requirement::Linear(reaches, Condition::Iff(truth)));
        self.at_cap.insert(term, truth);
        Ok(truth)
    }

    fn weaken(&mut self, mut requirement: Requirement) -> Result<()> {
        match requirement {
            _ if !requirement.has_term(|term| !self.intervals[term.index()].is_in_range()) => {
                self.add(requirement)
            }
            Requirement::Linear(linear, Condition::Always) => self.implies(Term::TRUE, linear)?,
            Requirement::Linear(linear, Condition::If(truth)) => self.implies(truth, linear)?,
            Requirement::Linear(mut linear, Condition::Iff(truth)) => {
                self.implies(truth, linear.clone())?;
                negate(&mut linear);
                self.implies(!truth, linear)?;
            }
            Requirement::Member(_, ref set, _) if is_small(set) => self.add(requirement),
            _ if capped_result(&requirement, &self.intervals).is_some() => {
                cap(&mut requirement);
                self.add(requirement);
            }
            _ => {}
        }
        Ok(())
    }

    /// Under `premise`, the comparison holds unless a capped term may hide the amount that it lacks.
    fn implies(&mut self, premise: Term, mut linear: Linear) -> Result<()> {
        if linear.relation == Relation::Equal {
            linear.relation = Relation::AtMost;
            self.implies(premise, linear.clone())?;
            negate(&mut linear);
            linear.constant += 1;
        }
        let holds = self.problem.declare((0..=1).into(), self.at)?;
        let mut excuses = vec![!premise, holds];
        for &(weight, term) in &linear.terms {
            let lowering = if weight < 0 { term } else { -term };
            excuses.push(self.at_cap(lowering)?);
            if linear.relation == Relation::NotEqual {
                excuses.push(self.at_cap(-lowering)?);
            }
        }
        self.add(Requirement::Clause(excuses, Condition::Always));
        self.add(Requirement::Linear(linear, Condition::If(holds)));
        Ok(())
    }
}

fn negate(linear: &mut Linear) {
    match linear.relation {
        Relation::Equal => linear.relation = Relation::NotEqual,
        Relation::NotEqual => linear.relation = Relation::Equal,
        Relation::AtMost => {
            linear.terms.iter_mut().for_each(|(weight, _)| *weight = -*weight);
            linear.constant = -linear.constant - 1;
        }
    }
}
