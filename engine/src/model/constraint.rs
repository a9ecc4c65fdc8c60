use super::{Model, ModelError, Part};
use crate::propagation::Propagator;
use crate::variables::{Atom, BoolVar};

/// Something that a user states with [`Model::post`].
///
/// Every [`Propagator`] is one, and so are an [`Atom`] and a [`BoolVar`], which then must hold.
/// Implement it to check arguments, or to state a rule as other constraints.
pub trait Constraint {
    /// Posts the propagators and constraints that stand for this one.
    fn post(self, model: &mut Model) -> Result<(), ModelError>;
}

impl<P: Propagator> Constraint for P {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        model.add(Part::Propagator(Box::new(self)));
        Ok(())
    }
}

impl Constraint for Atom {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        model.bounds(self.var())?;
        model.add(Part::Fact(self));
        Ok(())
    }
}

impl Constraint for BoolVar {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        Atom::from(self).post(model)
    }
}
