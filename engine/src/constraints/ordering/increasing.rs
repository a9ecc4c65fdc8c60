use crate::constraints::toolkit::{define_all, expressions};
use crate::{Constraint, LinearExpr, Model, ModelError};

/// No variable is less than the one before. For a decreasing list, pass it reversed.
///
/// Domain consistent. It stands for a comparison of each two neighbours, and a chain of those over
/// wide domains takes one pass.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Increasing;
///
/// let mut model = Model::new();
/// let dice = model.int_vars(3, 1..=6);
/// model.post(Increasing::new(&dice).strict());
/// assert_eq!(model.solver()?.count().exact(), Ok(20));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Increasing {
    vars: Vec<LinearExpr>,
    step: i64,
}

impl Increasing {
    /// `vars[0] ≤ vars[1] ≤ …`
    pub fn new(vars: impl IntoIterator<Item = impl Into<LinearExpr>>) -> Self {
        Self { vars: expressions(vars), step: 0 }
    }

    /// Each variable is greater than the one before.
    pub fn strict(self) -> Self {
        Self { step: 1, ..self }
    }
}

impl Constraint for Increasing {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let vars = define_all(model, self.vars);
        vars.windows(2).try_for_each(|pair| (pair[1] - pair[0]).ge(self.step).post(model))
    }
}
