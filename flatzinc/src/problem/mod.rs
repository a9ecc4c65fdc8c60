//! A model as the reader leaves it: integers that may have no bounds, and a few kinds of requirement.

mod requirement;
mod term;

use arcwise::{IntSet, Restarts, ValueChoice, VariableChoice};
pub(crate) use requirement::{Condition, Global, Linear, Operation, Post, Relation, Requirement};
pub(crate) use term::{Handles, Term, Terms};

use crate::error::{Note, Result};

#[derive(Clone)]
pub(crate) struct Problem {
    /// The first variable is [`Term::ZERO`]'s. A Boolean is an integer that is 0 or 1.
    pub variables: Vec<Variable>,
    /// Each with its place in the source.
    pub requirements: Vec<(Requirement, usize)>,
    pub outputs: Vec<Output>,
    pub objective: Option<Objective>,
    pub stages: Vec<Stage>,
    pub restarts: Option<Restarts>,
    /// Values to try first.
    pub hints: Vec<(Term, i64)>,
    /// The place of the solve item.
    pub solve_at: usize,
}

impl Problem {
    pub fn new() -> Self {
        Self {
            variables: vec![Variable { domain: [0].into(), is_endless: false, at: 0 }],
            requirements: Vec::new(),
            outputs: Vec::new(),
            objective: None,
            stages: Vec::new(),
            restarts: None,
            hints: Vec::new(),
            solve_at: 0,
        }
    }

    pub fn declare(&mut self, domain: IntSet, at: usize) -> Result<Term> {
        if u32::try_from(self.variables.len()).is_err() {
            return Err(Note::new(at, "the model has too many variables"));
        }
        self.variables.push(Variable { domain, is_endless: false, at });
        Ok(Term::variable(self.variables.len() - 1))
    }

    /// A `var int`.
    pub fn declare_endless(&mut self, at: usize) -> Result<Term> {
        let term = self.declare((-i64::MAX..=i64::MAX).into(), at)?;
        self.variables[term.index()].is_endless = true;
        Ok(term)
    }
}

#[derive(Clone)]
pub(crate) struct Variable {
    /// A domain that reaches `±i64::MAX` may have no bound on that side.
    pub domain: IntSet,
    /// Whether it is declared with no bounds at all.
    pub is_endless: bool,
    pub at: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Objective {
    pub term: Term,
    pub maximize: bool,
    /// What one step of the term is worth, if the objective is a float.
    pub unit: Option<Unit>,
}

impl Objective {
    /// The term that is to be as large as it can.
    pub fn gain(self) -> Term {
        if self.maximize { self.term } else { -self.term }
    }
}

/// A variable or an array that each solution shows.
#[derive(Clone)]
pub(crate) struct Output {
    pub name: String,
    pub boolean: bool,
    /// The first and last index of each dimension. A single variable has none.
    pub dimensions: Vec<(i64, i64)>,
    pub terms: Terms,
    /// For floats, what one step of each term is worth.
    pub units: Vec<Unit>,
}

/// A numerator and a denominator.
#[derive(Clone, Copy)]
pub(crate) struct Unit(pub i128, pub i128);

impl Unit {
    /// So many steps, as FlatZinc writes a float.
    pub fn show(self, steps: i64) -> String {
        format!("{:?}", steps as f64 * self.0 as f64 / self.1 as f64 + 0.0)
    }
}

#[derive(Clone)]
pub(crate) struct Stage {
    pub terms: Terms,
    pub variable: VariableChoice,
    pub then: Then,
}

/// What a stage does with the variable that it picks.
#[derive(Clone)]
pub(crate) enum Then {
    /// `int_search` and `bool_search`.
    Decide(Decision),
    /// `priority_search`: it follows the stages that stand at the variable's place.
    Follow(Vec<Vec<Stage>>),
}

/// What a stage tries first on its variable.
#[derive(Clone, Copy)]
pub(crate) enum Decision {
    Take(ValueChoice),
    Exclude(ValueChoice),
    RandomHalf,
    FirstInterval,
}
