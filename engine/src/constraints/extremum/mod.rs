mod blame;
mod bounds;
mod long;

use std::sync::Arc;

use bounds::Extremum;

use super::clause::AnyOf;
use super::linear::Comparison;
use super::toolkit::{define_all, expressions, hull};
use crate::statement::{Claim, Compiler, Shared, Values, Vars, claim};
use crate::{Constraint, Domains, IntVar, LinearExpr, Model, ModelError};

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
        model.state(Greatest { vars, result })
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

claim! {
    /// A minimum is the maximum of the negated variables.
    Greatest as "maximum" { vars: Vars, result: IntVar }
}

impl Claim for Greatest {
    fn validate(&self, _: &Domains) -> Result<(), ModelError> {
        if self.vars.is_empty() {
            return Err(ModelError::new("no variables have no minimum or maximum; give at least one"));
        }
        Ok(())
    }

    fn holds(&self, values: Values<'_>) -> bool {
        self.evaluate(values) == Some(values.of(self.result))
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        match self.vars[..] {
            [var] => Comparison::pair(var, self.result, true).compile(compiler),
            _ => compiler.post(Extremum::new(self.vars.to_vec(), self.result)),
        }
    }

    fn simplify(&self, declared: &Domains) -> Option<Vec<Shared>> {
        if let [var] = self.vars[..] {
            return Some(vec![Arc::new(Comparison::pair(var, self.result, true))]);
        }
        // Among two values, the greatest is the larger if any is.
        let (low, high) = hull(declared, &self.vars);
        let (low, high) = (low.min(declared.min(self.result)), high.max(declared.max(self.result)));
        (high - low == 1).then(|| {
            let atoms = self.vars.iter().map(|var| var.at_least(high)).collect();
            AnyOf::tied(Some(atoms), Some(self.result.at_least(high)))
        })
    }

    fn result(&self, _: &Domains) -> Option<IntVar> {
        Some(self.result)
    }

    fn evaluate(&self, values: Values<'_>) -> Option<i64> {
        self.vars.iter().map(|&var| values.of(var)).max()
    }
}
