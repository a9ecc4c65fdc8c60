//! Linear equations and inequalities: from the user's comparison to the cheapest propagator.

mod at_most;
mod comparison;
mod define;
mod differs;
mod equals;
mod long;
mod normal;
mod pair;
mod sum;
mod supports;
mod term;

use std::ops::Not;

pub(crate) use comparison::Comparison;
pub(crate) use normal::{Relation, gcd};
pub(super) use pair::blame_above;

use super::reify::Reifiable;
use crate::{Atom, BoolVar, Constraint, IntVar, LinearExpr, Model, ModelError};

/// Two linear expressions compared, as made by [`LinearExpr::eq`] and its siblings.
/// `!comparison` is the opposite one.
///
/// | Form | Consistency | Cost of a run |
/// |---|---|---|
/// | `≤`, `<`, `≥`, `>`, `≠` | domain | linear in the open variables |
/// | `x = ±y + c` | domain, up to 8,192 values; bounds beyond | one step per 64 values |
/// | other `=` | bounds; over the reals if a weight is not ±1 | linear in the open variables |
///
/// Repeated variables are merged. Sums are exact, in 128 bits where 64 might not do.
///
/// ```
/// let mut model = arcwise::Model::new();
/// let (x, y) = (model.int_var(0..=9), model.int_var(0..=9));
/// model.post((2 * x + 3 * y).eq(12));
/// model.post(!x.le(y));
/// // (3, 2) and (6, 0).
/// assert_eq!(model.solver()?.count().exact(), Ok(2));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Linear {
    /// Compared with 0.
    expr: LinearExpr,
    relation: Relation,
    domain_consistent: bool,
}

impl Linear {
    fn new(expr: LinearExpr, relation: Relation) -> Self {
        Self { expr, relation, domain_consistent: false }
    }

    /// Makes an equation also remove the values between the bounds that no solution has.
    ///
    /// It tries every combination of all the variables but the largest, so it suits short
    /// equations, and waits until there are at most 65,536 combinations and values.
    pub fn domain_consistent(self) -> Self {
        Self { domain_consistent: true, ..self }
    }

    /// The claim, with `truth` if it is to hold just where that does.
    pub(crate) fn claim(self, truth: Option<Atom>) -> Result<Comparison, ModelError> {
        Comparison::new(self.expr, self.relation, self.domain_consistent, truth)
    }
}

impl Not for Linear {
    type Output = Self;

    fn not(self) -> Self {
        match self.relation {
            Relation::AtMost => Self { expr: 1 - self.expr, ..self },
            Relation::Equals => Self { relation: Relation::Differs, ..self },
            Relation::Differs => Self { relation: Relation::Equals, ..self },
        }
    }
}

impl Constraint for Linear {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        model.state(self.claim(None)?)
    }
}

impl Reifiable for Linear {
    fn post_if(self, condition: Atom, model: &mut Model) -> Result<(), ModelError> {
        model.under(condition, |model| self.post(model))
    }

    fn post_negation_if(self, condition: Atom, model: &mut Model) -> Result<(), ModelError> {
        (!self).post_if(condition, model)
    }

    fn post_iff(self, condition: Atom, model: &mut Model) -> Result<(), ModelError> {
        model.state(self.claim(Some(condition))?)
    }
}

macro_rules! comparisons {
    ($($side:ty: $receiver:ty),+) => {$(
        impl $side {
            /// The constraint `self = other`.
            pub fn eq(self: $receiver, other: impl Into<LinearExpr>) -> Linear {
                Linear::new(LinearExpr::from(self) - other, Relation::Equals)
            }

            /// The constraint `self ≠ other`.
            pub fn ne(self: $receiver, other: impl Into<LinearExpr>) -> Linear {
                !self.eq(other)
            }

            /// The constraint `self ≤ other`.
            pub fn le(self: $receiver, other: impl Into<LinearExpr>) -> Linear {
                Linear::new(LinearExpr::from(self) - other, Relation::AtMost)
            }

            /// The constraint `self < other`.
            pub fn lt(self: $receiver, other: impl Into<LinearExpr>) -> Linear {
                self.le(other.into() - 1)
            }

            /// The constraint `self ≥ other`.
            pub fn ge(self: $receiver, other: impl Into<LinearExpr>) -> Linear {
                !self.lt(other)
            }

            /// The constraint `self > other`.
            pub fn gt(self: $receiver, other: impl Into<LinearExpr>) -> Linear {
                !self.le(other)
            }
        }
    )+};
}

// Variables are borrowed, or else a reference to one would find `PartialEq::eq` first.
comparisons!(LinearExpr: Self, IntVar: &Self, BoolVar: &Self);
