mod candidates;
mod scope;
mod tally;

use candidates::Candidates;
use scope::Scope;
use tally::Tally;

use super::toolkit::{define_all, expressions};
use crate::statement::{Claim, Compiler, Values, Vars, claim};
use crate::{Constraint, Domains, IntVar, LinearExpr, Model, ModelError};

/// A value occurs some number of times among the variables.
///
/// Domain consistent once the value is fixed, at a constant cost per changed variable. Until
/// then it tests the value's candidates against the count: all of up to 64, in O(n) each, or
/// else only its bounds. Over 1,024 variables, it does that once in every n / 128 wake-ups.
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
        let (value, count) = (model.define(self.value), model.define(self.count));
        model.state(Frequency { vars, value, count })
    }
}

claim! {
    Frequency as "occurrences" { vars: Vars, value: IntVar, count: IntVar }
}

impl Claim for Frequency {
    fn holds(&self, values: Values<'_>) -> bool {
        self.evaluate(values) == Some(values.of(self.count))
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        let scope = Scope { vars: self.vars.to_vec(), value: self.value, count: self.count };
        let (min, max) = compiler.bounds(self.value);
        if min != max {
            compiler.post(Candidates::new(scope.clone()))?;
        }
        compiler.post(Tally::new(scope))
    }

    fn result(&self, _: &Domains) -> Option<IntVar> {
        Some(self.count)
    }

    fn evaluate(&self, values: Values<'_>) -> Option<i64> {
        Some(self.vars.iter().filter(|&&var| values.of(var) == values.of(self.value)).count() as i64)
    }
}
