mod fewest;
mod most;

use std::collections::BTreeMap;

use fewest::Fewest;
use most::Most;

use crate::constraints::AnyOf;
use crate::constraints::toolkit::{define_all, expressions};
use crate::statement::{Atoms, Claim, Compiler, Values, Vars, claim};
use crate::{Constraint, Domains, IntVar, LinearExpr, Model, ModelError};

/// With up to this many values in all the domains together, each value gets a Boolean for being used.
const MAX_LISTED: u64 = 1 << 17;

/// The variables take `count` different values.
///
/// The count is at least the number of variables whose bounds lie apart, and at most the size of a
/// largest matching of variables with values. Where it meets either limit, the variables lose the
/// values that would break it. Unless the domains are huge, learning can also reason on whether each value is used.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::DistinctCount;
///
/// let mut model = Model::new();
/// let dice = model.int_vars(3, 1..=6);
/// // A pair and an odd one.
/// model.post(DistinctCount::new(dice, 2));
/// assert_eq!(model.solver()?.count().exact(), Ok(90));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct DistinctCount {
    vars: Vec<LinearExpr>,
    count: LinearExpr,
}

impl DistinctCount {
    /// `count` is the number of values that occur among `vars`.
    pub fn new(vars: impl IntoIterator<Item = impl Into<LinearExpr>>, count: impl Into<LinearExpr>) -> Self {
        Self { vars: expressions(vars), count: count.into() }
    }
}

impl Constraint for DistinctCount {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let (vars, count) = (define_all(model, self.vars), model.define(self.count));
        model.state(Variety { vars, count })
    }
}

claim! {
    Variety as "distinct_count" { vars: Vars, count: IntVar }
}

impl Variety {
    /// Has the count add up a Boolean for each value.
    fn count_used_values(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        let mut takers = BTreeMap::<_, Atoms>::new();
        for &var in self.vars.iter() {
            compiler
                .declared
                .values(var)
                .for_each(|value| takers.entry(value).or_default().push(var.is(value)));
        }
        let mut total = LinearExpr::default();
        for atoms in takers.into_values() {
            let is_used = compiler.int_var(&(0..=1).into());
            compiler
                .always(|compiler, _| AnyOf { atoms, truth: Some(is_used.at_least(1)) }.compile(compiler))?;
            total += is_used;
        }
        total.eq(self.count).claim(None)?.compile(compiler)
    }
}

impl Claim for Variety {
    fn holds(&self, values: Values<'_>) -> bool {
        self.evaluate(values) == Some(values.of(self.count))
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        if self.vars.iter().fold(0, |sum: u64, &var| sum.saturating_add(compiler.declared.size(var)))
            <= MAX_LISTED
        {
            self.count_used_values(compiler)?;
        }
        compiler.post(Fewest::new(self.vars.clone(), self.count))?;
        compiler.post(Most::new(self.vars.clone(), self.count))
    }

    fn result(&self, _: &Domains) -> Option<IntVar> {
        Some(self.count)
    }

    fn evaluate(&self, values: Values<'_>) -> Option<i64> {
        let mut taken = values.all(&self.vars);
        taken.sort_unstable();
        taken.dedup();
        Some(taken.len() as i64)
    }
}
