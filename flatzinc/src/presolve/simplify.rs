//! Absorbing rules into domains and views, and turning others into cheaper ones.

use arcwise::IntSet;

use super::counts::gather_counts;
use super::store::{complement, intersection};
use super::{Impossible, Store};
use crate::problem::{Condition, Linear, Operation, Problem, Relation, Rule, Term};

/// Later passes find little, and what they would find the engine does too.
const MAX_PASSES: usize = 6;

pub(super) enum Outcome {
    Kept,
    /// The store now implies the rule.
    Absorbed,
    Replaced(Rule),
}

/// What a condition leaves of its statement.
#[derive(PartialEq, Eq)]
pub(super) enum Settled {
    Same,
    Opposite,
    Void,
}

/// Moves the variables of a [bounded](super::bound) problem into a store, and simplifies its rules.
pub(crate) fn simplify(problem: &mut Problem) -> Result<Store, Impossible> {
    let mut store = Store::new(std::mem::take(&mut problem.variables))?;
    for _ in 0..MAX_PASSES {
        let mut verdict = Ok(());
        problem.rules.retain_mut(|(rule, _)| {
            verdict.is_ok()
                && store.keeps(rule).unwrap_or_else(|impossible| {
                    verdict = Err(impossible);
                    false
                })
        });
        verdict?;
        if !std::mem::take(&mut store.changed) {
            break;
        }
    }
    gather_counts(&mut problem.rules, &store);
    Ok(store)
}

impl Store {
    /// Simplifies `rule`, and says whether anything is left of it.
    fn keeps(&mut self, rule: &mut Rule) -> Result<bool, Impossible> {
        loop {
            let outcome = match rule {
                Rule::Linear(linear, condition) => self.linear(linear, condition)?,
                Rule::Clause(terms, condition) => self.clause(terms, condition)?,
                Rule::Member(term, set, condition) => self.member(*term, set, condition)?,
                Rule::Odd(terms) => self.odd(terms)?,
                Rule::Arithmetic(Operation::Product, terms) => self.product(*terms),
                Rule::Maximum(terms, result) => self.maximum(terms, *result)?,
                Rule::Element { index, array, value } => self.element(*index, array, *value),
                _ => Outcome::Kept,
            };
            match outcome {
                Outcome::Kept => return Ok(true),
                Outcome::Absorbed => return Ok(false),
                Outcome::Replaced(simpler) => *rule = simpler,
            }
        }
    }

    /// Drops a condition whose truth is known.
    pub(super) fn settle(&self, condition: &mut Condition) -> Settled {
        let (Condition::If(truth) | Condition::Iff(truth)) = *condition else { return Settled::Same };
        let Some(value) = self.resolve(truth).value() else { return Settled::Same };
        match std::mem::replace(condition, Condition::Always) {
            _ if value == 1 => Settled::Same,
            Condition::If(_) => Settled::Void,
            _ => Settled::Opposite,
        }
    }

    /// Absorbs a statement whose truth is known.
    pub(super) fn conclude(&mut self, condition: Condition, holds: bool) -> Result<Outcome, Impossible> {
        match condition {
            Condition::Always | Condition::If(_) if holds => {}
            Condition::Always => return Err(Impossible),
            Condition::If(truth) | Condition::Iff(truth) => self.decide(truth, holds)?,
        }
        Ok(Outcome::Absorbed)
    }

    fn clause(&mut self, terms: &mut Vec<Term>, condition: &mut Condition) -> Result<Outcome, Impossible> {
        match self.settle(condition) {
            Settled::Same => {}
            Settled::Void => return Ok(Outcome::Absorbed),
            Settled::Opposite => {
                terms.iter().try_for_each(|&term| self.decide(term, false))?;
                return Ok(Outcome::Absorbed);
            }
        }
        terms.iter_mut().for_each(|term| *term = self.resolve(*term));
        terms.retain(|&term| term != Term::ZERO);
        match (&terms[..], *condition) {
            _ if terms.contains(&Term::TRUE) => self.conclude(*condition, true),
            ([], _) => self.conclude(*condition, false),
            (&[term], Condition::Always) => self.decide(term, true).map(|()| Outcome::Absorbed),
            (&[term], Condition::Iff(truth)) => Ok(Outcome::Replaced(Rule::equal(term, truth))),
            _ => Ok(Outcome::Kept),
        }
    }

    fn member(
        &mut self,
        term: Term,
        set: &mut IntSet,
        condition: &mut Condition,
    ) -> Result<Outcome, Impossible> {
        match self.settle(condition) {
            Settled::Same => {}
            Settled::Void => return Ok(Outcome::Absorbed),
            Settled::Opposite => *set = complement(set),
        }
        if *condition == Condition::Always {
            return self.restrict(term, set).map(|()| Outcome::Absorbed);
        }
        let domain = self.domain(term);
        let (inside, outside) = (intersection(&domain, set), intersection(&domain, &complement(set)));
        let (weight, relation, constant) = match (inside.bounds(), outside.bounds()) {
            (None, _) | (_, None) => return self.conclude(*condition, outside.is_empty()),
            (Some((_, last)), Some((first, _))) if last < first => (1, Relation::AtMost, last),
            (Some((first, _)), Some((_, last))) if last < first => (-1, Relation::AtMost, -first),
            (Some((first, last)), _) if first == last => (1, Relation::Equal, first),
            (_, Some((first, last))) if first == last => (1, Relation::NotEqual, first),
            _ => return Ok(Outcome::Kept),
        };
        Ok(Outcome::Replaced(Rule::Linear(Linear::new([(weight, term)], relation, constant), *condition)))
    }

    fn odd(&mut self, terms: &mut Vec<Term>) -> Result<Outcome, Impossible> {
        terms.iter_mut().for_each(|term| *term = self.resolve(*term));
        let is_flipped = terms.iter().filter(|&&term| term == Term::TRUE).count() % 2 == 1;
        terms.retain(|term| term.value().is_none());
        let Some(first) = terms.first_mut() else { return self.conclude(Condition::Always, is_flipped) };
        if is_flipped {
            *first = !*first;
        }
        Ok(match terms[..] {
            [term] => Outcome::Replaced(Rule::equal(term, Term::TRUE)),
            [left, right] => Outcome::Replaced(Rule::equal(left, !right)),
            _ => Outcome::Kept,
        })
    }

    fn is_boolean(&self, term: Term) -> bool {
        let (min, max) = self.bounds(term);
        min >= 0 && max <= 1
    }

    fn product(&self, terms: [Term; 3]) -> Outcome {
        let [left, right, result] = terms.map(|term| self.resolve(term));
        Outcome::Replaced(match (left.value(), right.value()) {
            (Some(factor), _) => Rule::balance([(factor, right), (-1, result)]),
            (_, Some(factor)) => Rule::balance([(factor, left), (-1, result)]),
            _ if terms.iter().all(|&term| self.is_boolean(term)) => {
                Rule::Clause(vec![!left, !right], Condition::Iff(!result))
            }
            _ => return Outcome::Kept,
        })
    }

    fn maximum(&self, terms: &[Term], result: Term) -> Result<Outcome, Impossible> {
        let all_boolean = |shift| terms.iter().chain([&result]).all(|&term| self.is_boolean(term + shift));
        Ok(match *terms {
            [] => return Err(Impossible),
            [term] => Outcome::Replaced(Rule::equal(term, result)),
            // The minimum of Booleans is here the maximum of their negatives, which are -1 or 0.
            _ => [0, 1].into_iter().find(|&shift| all_boolean(shift)).map_or(Outcome::Kept, |shift| {
                let terms = terms.iter().map(|&term| term + shift);
                Outcome::Replaced(Rule::Clause(terms.collect(), Condition::Iff(result + shift)))
            }),
        })
    }

    /// The index was confined to the array when the rule was read.
    fn element(&self, index: Term, array: &[Term], value: Term) -> Outcome {
        if let Some(index) = self.resolve(index).value() {
            return Outcome::Replaced(Rule::equal(array[index as usize], value));
        }
        let value = self.resolve(value);
        if (value.value().is_none() && !self.is_boolean(value))
            || array.iter().any(|term| term.value().is_none())
        {
            return Outcome::Kept;
        }
        let places_of =
            |wanted| (0..).zip(array).filter(|&(_, &term)| term == wanted).map(|(place, _)| place).collect();
        if value.value().is_some() {
            Outcome::Replaced(Rule::Member(index, places_of(value), Condition::Always))
        } else if array.iter().all(|&term| self.is_boolean(term)) {
            Outcome::Replaced(Rule::Member(index, places_of(Term::TRUE), Condition::Iff(value)))
        } else {
            Outcome::Kept
        }
    }
}
