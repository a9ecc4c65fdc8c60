mod bounds;

use bounds::Extremum;

use super::toolkit::{define_all, expressions};
use crate::{Constraint, LinearExpr, Model, ModelError};

/// `result` is the greatest of the variables.
///
/// Bounds consistent, in time linear in the variables that can still be the greatest.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Maximum;
///
/// let mut model = Model::new();
/// let dice = model.int_vars(2, 1..=6);
/// model.post(Maximum::new(&dice, 6));
/// assert_eq!(model.solver()?.count().exact(), Ok(11));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Maximum {
    vars: Vec<LinearExpr>,
    result: LinearExpr,
}

impl Maximum {
    /// `result = max(vars)`. There must be at least one variable.
    pub fn new(vars: impl IntoIterator<Item = impl Into<LinearExpr>>, result: impl Into<LinearExpr>) -> Self {
        Self { vars: expressions(vars), result: result.into() }
    }
}

impl Constraint for Maximum {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let (vars, result) = (define_all(model, self.vars), model.define(self.result));
        match vars[..] {
            [] => Err(ModelError::new("no variables have no minimum or maximum; give at least one")),
            [var] => var.eq(result).post(model),
            _ => Extremum::new(vars, result).post(model),
        }
    }
}

/// `result` is the least of the variables.
///
/// Bounds consistent, in time linear in the variables that can still be the least.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Minimum;
///
/// let mut model = Model::new();
/// let dice = model.int_vars(2, 1..=6);
/// model.post(Minimum::new(&dice, 5));
/// assert_eq!(model.solver()?.count().exact(), Ok(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Minimum(Maximum);

impl Minimum {
    /// `result = min(vars)`. There must be at least one variable.
    pub fn new(vars: impl IntoIterator<Item = impl Into<LinearExpr>>, result: impl Into<LinearExpr>) -> Self {
        Self(Maximum::new(vars.into_iter().map(|var| -var.into()), -result.into()))
    }
}

impl Constraint for Minimum {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        self.0.post(model)
    }
}
