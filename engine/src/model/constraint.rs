use super::Model;
use crate::error::ModelError;
use crate::propagation::Propagator;
use crate::statement::Opaque;

/// Something that a user states with [`Model::post`].
///
/// Every [`Propagator`] is one, and so are an [`Atom`](crate::Atom) and a [`BoolVar`](crate::BoolVar), which then must hold.
/// Implement it to check arguments, or to state a rule as other constraints.
///
/// ```
/// use arcwise::{Constraint, IntVar, Model, ModelError};
///
/// /// Each variable exceeds the one before by at least a step.
/// struct Rising(Vec<IntVar>, i64);
///
/// impl Constraint for Rising {
///     fn post(self, model: &mut Model) -> Result<(), ModelError> {
///         let Self(vars, step) = self;
///         if step < 1 {
///             return Err(ModelError::new("the step must be at least 1"));
///         }
///         vars.windows(2).for_each(|pair| model.post(pair[1].ge(pair[0] + step)));
///         Ok(())
///     }
/// }
///
/// let mut model = Model::new();
/// let vars = model.int_vars(3, 0..=5);
/// model.post(Rising(vars, 2));
/// assert_eq!(model.solver()?.count().exact(), Ok(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Constraint {
    /// Posts the propagators and constraints that stand for this one.
    ///
    /// # Errors
    ///
    /// If the arguments are wrong. The model keeps the error, with the line that posted this.
    fn post(self, model: &mut Model) -> Result<(), ModelError>;
}

impl<P: Propagator> Constraint for P {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        model.state(Opaque(Box::new(self)))
    }
}
