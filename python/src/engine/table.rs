//! The variables that Python knows, and its forms of atoms, sets and expressions.

use arcwise::{Atom, IntSet, IntVar, LinearExpr, Solution};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

/// A variable's place, a relation as `linear.py` numbers them, and a value.
pub type Literal = (usize, u8, i64);
/// The first and the last value of each run.
pub type Runs = Vec<(i64, i64)>;

pub fn set(runs: Runs) -> IntSet {
    runs.into_iter().map(|(first, last)| first..=last).collect()
}

pub fn runs(set: &IntSet) -> Runs {
    set.ranges().map(|run| run.into_inner()).collect()
}

#[derive(Clone, Default)]
pub struct Table(pub Vec<IntVar>);

impl Table {
    pub fn push(&mut self, var: IntVar) -> usize {
        self.0.push(var);
        self.0.len() - 1
    }

    pub fn vars(&self, places: &[usize]) -> Vec<IntVar> {
        places.iter().map(|&place| self.0[place]).collect()
    }

    pub fn atom(&self, (place, relation, value): Literal) -> Atom {
        let var = self.0[place];
        match relation {
            0 => var.at_least(value),
            1 => var.at_most(value),
            2 => var.is(value),
            _ => var.is_not(value),
        }
    }

    pub fn atoms(&self, literals: &[Literal]) -> Vec<Atom> {
        literals.iter().map(|&literal| self.atom(literal)).collect()
    }

    pub fn sum(&self, weights: &[i64], places: &[usize]) -> LinearExpr {
        LinearExpr::weighted(weights, places.iter().map(|&place| self.0[place]))
    }

    /// A variable's place, or a tuple of weights, places and a constant.
    pub fn expr(&self, term: &Bound<'_, PyAny>) -> PyResult<LinearExpr> {
        if !term.is_instance_of::<PyTuple>() {
            return Ok(self.0[term.extract::<usize>()?].into());
        }
        let (weights, places, constant): (Vec<i64>, Vec<usize>, i64) = term.extract()?;
        Ok(self.sum(&weights, &places) + constant)
    }

    /// The value of each variable, and of each objective.
    pub fn values(&self, solution: &Solution) -> (Vec<i64>, Vec<i64>) {
        (solution.values(&self.0), solution.objectives())
    }
}
