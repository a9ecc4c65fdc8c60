use crate::{Atom, Constraint, Model, ModelError};

/// Any constraint, your own too, that has to hold only where all of some atoms do.
///
/// It prunes once they are all true. While one is open, a propagator that gives a
/// [verdict](crate::Propagator::verdict), as the comparisons do, can also make that one false.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::{AllDifferent, When};
///
/// let mut model = Model::new();
/// let (seats, formal, full) = (model.int_vars(2, 1..=2), model.bool_var(), model.bool_var());
/// model.post(When::new([formal, full], AllDifferent::new(seats)));
/// assert_eq!(model.solver()?.count().exact(), Ok(3 * 4 + 2));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct When<C> {
    conditions: Vec<Atom>,
    constraint: C,
}

impl<C: Constraint> When<C> {
    /// `constraint` holds wherever all of `conditions` do. A variable that it makes with
    /// [`Model::int_var`] is free elsewhere, so [hide](Model::hide) that.
    pub fn new(conditions: impl IntoIterator<Item = impl Into<Atom>>, constraint: C) -> Self {
        Self { conditions: conditions.into_iter().map(Into::into).collect(), constraint }
    }
}

impl<C: Constraint> Constraint for When<C> {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        model.under_all(&self.conditions, |model| self.constraint.post(model))
    }
}
