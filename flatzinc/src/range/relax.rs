//! What is left to refute after a search within the engine's range.

use arcwise::IntVar;
use foldhash::HashMap;

use super::capping::{cap, capped_domain, capped_result, is_small};
use super::intervals::{Interval, declared, infer};
use crate::error::Result;
use crate::problem::{Condition, Linear, Problem, Relation, Rule, Term};

/// A bounded problem that has a solution if `problem` has one that is better than `best` and lies
/// beyond one of the [`cuts`](super::bound), with the place of such a cut. There is none if bounds
/// alone rule that out.
///
/// Every variable is [capped](super::capping), and the rules keep what they say of capped values.
pub(crate) fn relax(
    mut problem: Problem,
    cuts: &[Term],
    best: Option<i64>,
) -> Result<Option<(Problem, usize)>> {
    if let Some((objective, best)) = problem.objective.take().zip(best) {
        let sign = if objective.maximize { -1 } else { 1 };
        let better = Linear::new([(sign, objective.term)], Relation::AtMost, sign * best - 1);
        problem.rules.push((Rule::Linear(better, Condition::Always), problem.solve_at));
    }
    let Ok(intervals) = declared(&problem).and_then(|start| infer(&problem.rules, start)) else {
        return Ok(None);
    };
    let is_open = |cut: &Term| intervals[cut.index()].seen_as(*cut).max > IntVar::MAX.into();
    let cuts: Vec<_> = cuts.iter().copied().filter(is_open).collect();
    let Some(at) = cuts.first().map(|cut| problem.variables[cut.index()].at) else { return Ok(None) };
    for (variable, &interval) in problem.variables.iter_mut().zip(&intervals) {
        variable.domain = capped_domain(&variable.domain, interval);
    }
    let rules = std::mem::take(&mut problem.rules);
    let mut relaxation = Relaxation { problem, intervals, at_cap: HashMap::default(), at };
    let beyond = cuts.into_iter().map(|cut| relaxation.at_cap(cut)).collect::<Result<_>>()?;
    relaxation.add(Rule::Clause(beyond, Condition::Always));
    for (rule, at) in rules {
        relaxation.at = at;
        relaxation.weaken(rule)?;
    }
    Ok(Some((relaxation.problem, at)))
}

struct Relaxation {
    problem: Problem,
    /// Of the true values.
    intervals: Vec<Interval>,
    at_cap: HashMap<Term, Term>,
    /// The place of the rule being weakened.
    at: usize,
}

impl Relaxation {
    fn add(&mut self, rule: Rule) {
        self.problem.rules.push((rule, self.at));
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
        self.add(Rule::Linear(reaches, Condition::Iff(truth)));
        self.at_cap.insert(term, truth);
        Ok(truth)
    }

    fn weaken(&mut self, mut rule: Rule) -> Result<()> {
        match rule {
            _ if !rule.has_term(|term| !self.intervals[term.index()].is_in_range()) => self.add(rule),
            Rule::Linear(linear, Condition::Always) => self.implies(Term::TRUE, linear)?,
            Rule::Linear(linear, Condition::If(truth)) => self.implies(truth, linear)?,
            Rule::Linear(mut linear, Condition::Iff(truth)) => {
                self.implies(truth, linear.clone())?;
                negate(&mut linear);
                self.implies(!truth, linear)?;
            }
            Rule::Member(_, ref set, _) if is_small(set) => self.add(rule),
            _ if capped_result(&rule, &self.intervals).is_some() => {
                cap(&mut rule);
                self.add(rule);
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
        self.add(Rule::Clause(excuses, Condition::Always));
        self.add(Rule::Linear(linear, Condition::If(holds)));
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
