//! Constraints that depend on a condition.

use crate::model::Origin;
use crate::{Atom, BoolVar, Constraint, Model, ModelError};

/// A constraint whose truth can be tied to a condition, by [`BoolVar::implies`], [`BoolVar::iff`],
/// their likes on an [`Atom`], or [`Model::reify`].
///
/// Only a constraint of your own needs these methods.
///
/// ```
/// use arcwise::Model;
///
/// // Two jobs on one machine: either the first ends before the second starts, or the reverse.
/// let mut model = Model::new();
/// let (first, second, in_order) = (model.int_var(0..=3), model.int_var(0..=3), model.bool_var());
/// model.post(in_order.implies((first + 3).le(second)));
/// model.post((!in_order).implies((second + 2).le(first)));
/// assert_eq!(model.solver()?.count().exact(), Ok(4));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
pub trait Reifiable: Constraint + Clone {
    /// Posts that this holds wherever `condition` does.
    ///
    /// # Errors
    ///
    /// As for [`Constraint::post`].
    fn post_if(self, condition: Atom, model: &mut Model) -> Result<(), ModelError>;

    /// Posts that this does not hold wherever `condition` does.
    ///
    /// # Errors
    ///
    /// As for [`Constraint::post`].
    fn post_negation_if(self, condition: Atom, model: &mut Model) -> Result<(), ModelError>;

    /// Posts that this holds exactly where `condition` does. By default, as the two halves.
    ///
    /// # Errors
    ///
    /// As for [`Constraint::post`].
    fn post_iff(self, condition: Atom, model: &mut Model) -> Result<(), ModelError> {
        self.clone().post_if(condition, model)?;
        self.post_negation_if(!condition, model)
    }
}

/// A constraint tied to a condition by [`implies`](Atom::implies) or [`iff`](Atom::iff).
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

impl<C: Reifiable> Reifiable for Reified<C> {
    fn post_if(self, condition: Atom, model: &mut Model) -> Result<(), ModelError> {
        model.under(condition, |model| self.post(model))
    }

    fn post_negation_if(self, condition: Atom, model: &mut Model) -> Result<(), ModelError> {
        model.under(condition, |model| {
            if self.both_ways {
                return self.constraint.post_iff(!self.condition, model);
            }
            self.condition.post(model)?;
            self.constraint.post_negation_if(self.condition, model)
        })
    }
}

impl Model {
    /// A new variable that is true exactly where `constraint` holds.
    #[track_caller]
    pub fn reify(&mut self, constraint: impl Reifiable) -> BoolVar {
        let truth = self.bool_var();
        self.derived.insert(truth.as_int().index());
        let origin = self.origin();
        self.always(|model| model.post_from(Origin { name: None, ..origin }, truth.iff(constraint)));
        truth
    }
}

macro_rules! conditions {
    ($($condition:ty),+) => {$(
        impl $condition {
            /// Wherever this is true, `constraint` holds. Elsewhere it may or may not (half reification).
            pub fn implies<C: Reifiable>(self, constraint: C) -> Reified<C> {
                Reified { constraint, condition: self.into(), both_ways: false }
            }

            /// This is true exactly where `constraint` holds (full reification).
            pub fn iff<C: Reifiable>(self, constraint: C) -> Reified<C> {
                Reified { constraint, condition: self.into(), both_ways: true }
            }
        }
    )+};
}

conditions!(Atom, BoolVar);
