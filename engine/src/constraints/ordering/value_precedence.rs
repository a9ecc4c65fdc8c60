use std::borrow::Borrow;

use super::first_uses::FirstUses;
use crate::constraints::toolkit::{define_all, expressions};
use crate::statement::{Claim, Compiler, Numbers, Values, Vars, claim};
use crate::{Constraint, Domains, IntVar, LinearExpr, Model, ModelError};

/// Each value of a chain occurs only after the one before it has. Other values are free.
///
/// Where values are interchangeable, as colours or equal bins are, this keeps one solution of each
/// kind. Domain consistent, in O(n) a run and O(1) per removal.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::ValuePrecedence;
///
/// // The ways to split four people into groups.
/// let mut model = Model::new();
/// let groups = model.int_vars(4, 0..4);
/// model.post(ValuePrecedence::new(&groups, 0..4));
/// assert_eq!(model.solver()?.count().exact(), Ok(15));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct ValuePrecedence {
    vars: Vec<LinearExpr>,
    chain: Numbers,
}

impl ValuePrecedence {
    /// A variable equals `chain[k + 1]` only if an earlier one equals `chain[k]`. No value may be
    /// listed twice.
    pub fn new(
        vars: impl IntoIterator<Item = impl Into<LinearExpr>>,
        chain: impl IntoIterator<Item = impl Borrow<i64>>,
    ) -> Self {
        Self { vars: expressions(vars), chain: chain.into_iter().map(|value| *value.borrow()).collect() }
    }
}

impl Constraint for ValuePrecedence {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let vars = define_all(model, self.vars);
        model.state(Debuts { vars, chain: self.chain })
    }
}

claim! {
    Debuts as "value_precedence" { vars: Vars, chain: Numbers }
}

impl Claim for Debuts {
    fn validate(&self, _: &Domains) -> Result<(), ModelError> {
        if self.chain.iter().any(|value| !(IntVar::MIN..=IntVar::MAX).contains(value)) {
            return Err(ModelError::out_of_range("a value of the chain"));
        }
        let mut sorted = self.chain.to_vec();
        sorted.sort_unstable();
        match sorted.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => {
                Err(ModelError::new(format!("the chain has {} twice; list each value once", pair[0])))
            }
            None => Ok(()),
        }
    }

    fn holds(&self, values: Values<'_>) -> bool {
        let all = values.all(&self.vars);
        self.chain
            .iter()
            .map(|value| all.iter().position(|other| other == value).unwrap_or(all.len()))
            .is_sorted()
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        if self.chain.len() < 2 {
            return Ok(());
        }
        compiler.post(FirstUses::new(self.vars.clone(), self.chain.clone()))
    }
}
