//! The float variables and constraints of a model, until all are read.

use std::rc::Rc;

use super::fraction::Fraction;
use crate::problem::{Condition, Term};

#[derive(Clone, Copy)]
pub(in crate::read) enum Real {
    Constant(f64),
    /// By its place among the float variables.
    Variable(usize),
}

#[derive(Clone, Copy)]
pub(super) enum Operand {
    Integer(Term),
    Float(usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    Equal,
    NotEqual,
    AtMost,
    Below,
}

/// A weighted sum, compared with 0.
pub(super) struct Comparison {
    pub terms: Vec<(Fraction, Operand)>,
    pub sign: Sign,
    pub condition: Condition,
    pub at: usize,
}

pub(super) struct Variable {
    pub name: String,
    pub range: (f64, f64),
    pub at: usize,
}

#[derive(Default)]
pub(in crate::read) struct Floats {
    pub(super) variables: Vec<Variable>,
    pub(super) comparisons: Vec<Comparison>,
    /// The outputs that are floats, each after its place among all outputs.
    pub outputs: Vec<(usize, Rc<[Real]>)>,
    pub objective: Option<Real>,
}

impl Floats {
    pub fn declare(&mut self, name: &str, range: Option<(f64, f64)>, at: usize) -> Real {
        let range = range.unwrap_or((f64::NEG_INFINITY, f64::INFINITY));
        self.variables.push(Variable { name: name.to_owned(), range, at });
        Real::Variable(self.variables.len() - 1)
    }
}
