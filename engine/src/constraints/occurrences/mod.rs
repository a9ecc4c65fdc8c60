mod candidates;
mod scope;
mod tally;

use candidates::Candidates;
use scope::Scope;
use tally::Tally;

use super::toolkit::{define_all, expressions};
use crate::{Constraint, LinearExpr, Model, ModelError};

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
/// // Two sixes.
/// model.post(Occurrences::new(dice, 6, 2));
/// assert_eq!(model.solver()?.count().exact(), Ok(15));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Occurrences {
    vars: Vec<LinearExpr>,
    value: LinearExpr,
    count: LinearExpr,
}

impl Occurrences {
    /// Exactly `count` of `vars` equal `value`.
    pub fn new(
        vars: impl IntoIterator<Item = impl Into<LinearExpr>>,
        value: impl Into<LinearExpr>,
        count: impl Into<LinearExpr>,
    ) -> Self {
        Self { vars: expressions(vars), value: value.into(), count: count.into() }
    }
}

impl Constraint for Occurrences {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let vars = define_all(model, self.vars);
        let scope = Scope { vars, value: model.define(self.value), count: model.define(self.count) };
        let (min, max) = model.bounds(scope.value)?;
        if min != max {
            model.post(Candidates(scope.clone()));
        }
        model.post(Tally::new(scope));
        Ok(())
    }
}
