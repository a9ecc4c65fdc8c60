//! Constraints that depend on a condition.

use super::Clause;
use super::parity::Equivalent;
use crate::{Atom, BoolVar, Constraint, Model, ModelError};

/// A constraint whose truth can be tied to an [`Atom`] or a [`BoolVar`].
///
/// ```
/// use arcwise::{Model, Reifiable};
///
/// // Two jobs on one machine: either the first ends before the second starts, or the reverse.
/// let mut model = Model::new();
/// let (first, second, in_order) = (model.int_var(0..=3), model.int_var(0..=3), model.bool_var());
/// model.post((first + 3).le(second).only_if(in_order));
/// model.post((second + 2).le(first).only_if(!in_order));
/// assert_eq!(model.solver()?.count().exact(), Ok(4));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
pub trait Reifiable: Constraint + Clone {
    /// Posts that this holds wherever `condition` does.
    fn post_if(self, condition: Atom, model: &mut Model) -> Result<(), ModelError>;

    /// Posts that this does not hold wherever `condition` does.
    fn post_negation_if(self, condition: Atom, model: &mut Model) -> Result<(), ModelError>;

    /// Posts that this holds exactly where `condition` does. By default, as the two halves.
    fn post_iff(self, condition: Atom, model: &mut Model) -> Result<(), ModelError> {
        self.clone().post_if(condition, model)?;
        self.post_negation_if(!condition, model)
    }

    /// Enforces this only if `condition` is true; otherwise it may hold or not (half reification).
    fn only_if(self, condition: impl Into<Atom>) -> Reified<Self> {
        Reified { constraint: self, condition: condition.into(), both_ways: false }
    }

    /// This holds if `condition` is true, and does not hold if it is false (full reification).
    fn iff(self, condition: impl Into<Atom>) -> Reified<Self> {
        Reified { constraint: self, condition: condition.into(), both_ways: true }
    }
}

/// A constraint tied to a condition by [`Reifiable::only_if`] or [`Reifiable::iff`].
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Reified<C> {
    constraint: C,
    condition: Atom,
    both_ways: bool,
}

impl<C: Reifiable> Constraint for Reified<C> {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        if self.both_ways {
            self.constraint.post_iff(self.condition, model)
        } else {
            self.constraint.post_if(self.condition, model)
        }
    }
}

impl Model {
    /// A new variable that is true exactly where `constraint` holds.
    #[track_caller]
    pub fn reify(&mut self, constraint: impl Reifiable) -> BoolVar {
        let truth = self.bool_var();
        self.post(constraint.iff(truth));
        truth
    }
}

impl Atom {
    /// Wherever this atom is true, `constraint` holds: the same as `constraint.only_if(self)`.
    pub fn implies<C: Reifiable>(self, constraint: C) -> Reified<C> {
        constraint.only_if(self)
    }
}

impl BoolVar {
    /// Wherever this is true, `constraint` holds: the same as `constraint.only_if(self)`.
    pub fn implies<C: Reifiable>(self, constraint: C) -> Reified<C> {
        constraint.only_if(self)
    }
}

impl<A: Into<Atom> + Constraint + Copy> Reifiable for A {
    fn post_if(self, condition: Atom, model: &mut Model) -> Result<(), ModelError> {
        Clause::new([!condition, self.into()]).post(model)
    }

    fn post_negation_if(self, condition: Atom, model: &mut Model) -> Result<(), ModelError> {
        (!self.into()).post_if(condition, model)
    }

    fn post_iff(self, condition: Atom, model: &mut Model) -> Result<(), ModelError> {
        Equivalent(self.into(), condition).post(model)
    }
}
