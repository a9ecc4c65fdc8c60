mod assignment;
mod flow;

use std::collections::HashMap;

use flow::post_flow;

use super::occurrences::Frequency;
use super::toolkit::{define_all, expressions, hull, same_length};
use crate::statement::{Claim, Compiler, Numbers, Values, Vars, claim};
use crate::{Constraint, Domains, LinearExpr, Model, ModelError};

/// Each listed value occurs some number of times among the variables: global cardinality.
///
/// Each count is kept as by [`Occurrences`](super::Occurrences), and the counts must add up. Then a flow, kept between
/// runs, makes the variables domain consistent with the bounds of the counts, in O(n) word
/// operations for each 64 values and each variable that has to move. The flow takes up to 1,000
/// listed values, and may leave unlisted ones between the bounds of a domain of over 1,024.
/// Over 1,024 variables, it runs once in every n / 128 wake-ups.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Cardinality;
///
/// // Each digit says how often its position occurs among the digits.
/// let mut model = Model::new();
/// let digits = model.int_vars(7, 0..7);
/// model.post(Cardinality::new(&digits, (0..).zip(&digits)));
/// assert_eq!(model.solver()?.solve()?.map(|found| found.values(&digits)), Some(vec![3, 2, 1, 1, 0, 0, 0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Cardinality {
    vars: Vec<LinearExpr>,
    counts: Vec<(i64, LinearExpr)>,
}

impl Cardinality {
    /// For each `(value, count)`, exactly `count` of `vars` equal `value`. A value may be listed
    /// twice, and the variables may take values that are not listed.
    pub fn new(
        vars: impl IntoIterator<Item = impl Into<LinearExpr>>,
        counts: impl IntoIterator<Item = (i64, impl Into<LinearExpr>)>,
    ) -> Self {
        Self {
            vars: expressions(vars),
            counts: counts.into_iter().map(|(value, count)| (value, count.into())).collect(),
        }
    }
}

impl Constraint for Cardinality {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let (values, counts): (Vec<_>, Vec<_>) = self.counts.into_iter().unzip();
        let [vars, counts] = [self.vars, counts].map(|list| define_all(model, list));
        model.state(Frequencies { vars, values: values.into(), counts })
    }
}

claim! {
    Frequencies as "cardinality" { vars: Vars, values: Numbers, counts: Vars }
}

impl Claim for Frequencies {
    fn validate(&self, _: &Domains) -> Result<(), ModelError> {
        same_length(("values", self.values.len()), ("counts", self.counts.len()))
    }

    fn holds(&self, values: Values<'_>) -> bool {
        let mut seen = HashMap::new();
        self.vars.iter().for_each(|&var| *seen.entry(values.of(var)).or_insert(0) += 1);
        self.values.iter().map(|value| seen.get(value).copied().unwrap_or(0)).eq(values.all(&self.counts))
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        let (min, max) = hull(compiler.declared, &self.vars);
        let mut counts = Vec::new();
        for (&value, &count) in self.values.iter().zip(&*self.counts) {
            if (min..=max).contains(&value) {
                counts.push((value, count));
                let value = compiler.constant(value);
                Frequency { vars: self.vars.clone(), value, count }.compile(compiler)?;
            } else {
                compiler.clause([count.is(0)])?;
            }
        }
        post_flow(compiler, self.vars.to_vec(), counts)
    }
}
