//! A constraint item, whose arguments are taken in order and checked as they are.

use std::ops::RangeInclusive;
use std::rc::Rc;

use arcwise::IntSet;
use arcwise::constraints::Strength;

use super::floats::{Floats, Real};
use super::values::{NO_FLOATS, NO_SET_VARIABLES, Value, within_range};
use crate::error::{Note, Result};
use crate::problem::{Condition, Global, Problem, Requirement, Term, Terms};

pub(super) struct Call<'a> {
    name: &'a str,
    pub at: usize,
    /// Those not yet taken.
    pub arguments: &'a [(Value, usize)],
    pub strength: Option<Strength>,
    pub problem: &'a mut Problem,
}

impl<'a> Call<'a> {
    pub fn new(
        name: &'a str,
        at: usize,
        arguments: &'a [(Value, usize)],
        strength: Option<Strength>,
        problem: &'a mut Problem,
    ) -> Self {
        Self { name, at, arguments, strength, problem }
    }

    pub fn add_to_problem(mut self, floats: &mut Floats) -> Result<()> {
        let name = self.name;
        if name.contains("float") {
            return if self.float(name, floats)? { self.finish() } else { Err(self.unknown()) };
        }
        let requirement = match self.builtin(name)? {
            Some(requirement) => requirement,
            None => {
                let arguments = self.arguments.iter().filter_map(|(value, _)| match value {
                    Value::Term(term) => Some([*term].into()),
                    Value::Array(terms) => {
                        terms.iter().any(|term| term.value().is_none()).then(|| terms.clone())
                    }
                    _ => None,
                });
                let arguments = arguments.collect();
                Requirement::Global(Global {
                    arguments,
                    post: self.global(name)?.ok_or_else(|| self.unknown())?,
                })
            }
        };
        self.problem.requirements.push((requirement, self.at));
        self.finish()
    }

    fn finish(&self) -> Result<()> {
        if self.arguments.is_empty() { Ok(()) } else { Err(self.error("has too many arguments")) }
    }

    fn unknown(&self) -> Note {
        let mentions = |word| self.name.split(['_', '2']).any(|part| part == word);
        match () {
            _ if mentions("float") => self.error(&format!("is not a known constraint: {NO_FLOATS}")),
            _ if mentions("set") => self.error(&format!("is not a known constraint: {NO_SET_VARIABLES}")),
            _ => self.error("is not a known constraint"),
        }
    }

    pub fn error(&self, complaint: &str) -> Note {
        Note::new(self.at, format!("`{:.80}` {complaint}", self.name))
    }

    /// Holds `terms` to `range`, which the constraint implies. This bounds variables that have no bounds.
    pub fn confine(&mut self, terms: &[Term], range: RangeInclusive<i64>) {
        for &term in terms {
            if !self.is_within(term, &range) {
                self.problem
                    .requirements
                    .push((Requirement::Member(term, range.clone().into(), Condition::Always), self.at));
            }
        }
    }

    /// `terms` as indexes from 0 into an array as long as they are, whose own indexes start at `first`.
    pub fn indexes(&mut self, terms: &[Term], first: i64) -> Terms {
        self.places(terms, first, terms.len())
    }

    /// The same for an array of this `length`.
    pub fn places(&mut self, terms: &[Term], first: i64, length: usize) -> Terms {
        let range = first..=first + length as i64 - 1;
        self.confine(terms, range.clone());
        // A number outside has refuted the model, and shifted it might leave the engine's range.
        let place = |&term: &Term| match term.value() {
            Some(value) if !range.contains(&value) => term + -value,
            _ => term + -first,
        };
        terms.iter().map(place).collect()
    }

    /// A Boolean that is to be true exactly when the statement under `condition` is.
    pub fn truth(&mut self, condition: Condition) -> Result<Term> {
        match condition {
            Condition::Always => Ok(Term::TRUE),
            Condition::Iff(truth) => Ok(truth),
            Condition::If(premise) => {
                let truth = self.problem.declare((0..=1).into(), self.at)?;
                self.problem
                    .requirements
                    .push((Requirement::Clause(vec![!premise, truth], Condition::Always), self.at));
                Ok(truth)
            }
        }
    }

    /// Whether `term`, as the source has it, is declared to lie in `range`.
    fn is_within(&self, term: Term, range: &RangeInclusive<i64>) -> bool {
        let bounds = self.problem.variables[term.index()].domain.bounds();
        bounds.is_none_or(|(min, max)| {
            range.contains(&(min + term.offset)) && range.contains(&(max + term.offset))
        })
    }

    fn next(&mut self) -> Result<(&'a Value, usize)> {
        let (value, at) =
            self.arguments.split_off_first().ok_or_else(|| self.error("has too few arguments"))?;
        Ok((value, *at))
    }

    /// A variable or any 64-bit constant, as a sum can hold.
    pub fn summand(&mut self) -> Result<Term> {
        let (value, at) = self.next()?;
        value.term(at)
    }

    pub fn summands(&mut self) -> Result<&'a Terms> {
        let (value, at) = self.next()?;
        value.array(at)
    }

    pub fn integer(&mut self) -> Result<Term> {
        let (value, at) = self.next()?;
        within_range(value.term(at)?, at)
    }

    pub fn integers(&mut self) -> Result<Terms> {
        let (value, at) = self.next()?;
        let terms = value.array(at)?;
        terms.iter().try_for_each(|&term| within_range(term, at).map(drop))?;
        Ok(terms.clone())
    }

    pub fn boolean(&mut self) -> Result<Term> {
        let (value, at) = self.next()?;
        self.as_boolean(value.term(at)?, at)
    }

    /// Takes the last argument.
    pub fn last_boolean(&mut self) -> Result<Term> {
        let (value, at) =
            self.arguments.split_off_last().ok_or_else(|| self.error("has too few arguments"))?;
        self.as_boolean(value.term(*at)?, *at)
    }

    pub fn booleans(&mut self) -> Result<Vec<Term>> {
        let (value, at) = self.next()?;
        value.array(at)?.iter().map(|&term| self.as_boolean(term, at)).collect()
    }

    fn as_boolean(&self, term: Term, at: usize) -> Result<Term> {
        if self.is_within(term, &(0..=1)) {
            Ok(term)
        } else {
            Err(Note::new(at, "expected a Boolean, found an integer"))
        }
    }

    pub fn constant(&mut self) -> Result<i64> {
        let (value, at) = self.next()?;
        as_constant(within_range(value.term(at)?, at)?, at)
    }

    pub fn constants(&mut self) -> Result<Vec<i64>> {
        let (value, at) = self.next()?;
        value.array(at)?.iter().map(|&term| as_constant(term, at)).collect()
    }

    pub fn real(&mut self) -> Result<Real> {
        let (value, at) = self.next()?;
        value.real(at)
    }

    pub fn reals(&mut self) -> Result<Rc<[Real]>> {
        let (value, at) = self.next()?;
        value.reals(at)
    }

    pub fn set(&mut self) -> Result<IntSet> {
        let (value, at) = self.next()?;
        value.set(at).cloned()
    }

    pub fn same_lengths(&self, lengths: &[usize]) -> Result<()> {
        match lengths.windows(2).find(|pair| pair[0] != pair[1]) {
            Some(pair) => {
                Err(self.error(&format!("needs arrays of one length, not {} and {}", pair[0], pair[1])))
            }
            None => Ok(()),
        }
    }
}

fn as_constant(term: Term, at: usize) -> Result<i64> {
    term.value().ok_or_else(|| Note::new(at, "expected a constant, found a variable"))
}
