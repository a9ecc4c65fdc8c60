mod candidates;
mod tally;

use candidates::Candidates;
use tally::Tally;

use super::toolkit::hull;
use crate::{Constraint, IntVar, Model, ModelError};

/// A value occurs some number of times among the variables.
///
/// Domain consistent once the value is fixed, at a constant cost per changed variable. Until
/// then it tests the value's candidates against the count: all of up to 64, in O(n) each, or
/// else only its bounds.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Occurrences;
///
/// let mut model = Model::new();
/// let dice = model.int_vars(3, 1..=6);
/// let (six, twice) = (model.constant(6), model.constant(2));
/// model.post(Occurrences::new(dice, six, twice));
/// assert_eq!(model.solver()?.count().exact(), Ok(15));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Occurrences {
    vars: Vec<IntVar>,
    value: IntVar,
    count: IntVar,
}

impl Occurrences {
    /// Exactly `count` of `vars` equal `value`.
    pub fn new(vars: impl IntoIterator<Item = IntVar>, value: IntVar, count: IntVar) -> Self {
        Self { vars: vars.into_iter().collect(), value, count }
    }
}

impl Constraint for Occurrences {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        hull(model, &self.vars)?;
        model.bounds(self.count)?;
        let (min, max) = model.bounds(self.value)?;
        if min != max {
            model.post(Candidates(self.clone()));
        }
        model.post(Tally::new(self));
        Ok(())
    }
}
