mod assignment;
mod flow;

use flow::post_flow;

use super::Occurrences;
use super::toolkit::{define_all, expressions, hull};
use crate::{Constraint, LinearExpr, Model, ModelError};

/// Each listed value occurs some number of times among the variables: global cardinality.
///
/// Each count is kept as by [`Occurrences`], and the counts must add up. Then a flow, kept between
/// runs, makes the variables domain consistent with the bounds of the counts, in O(n) word
/// operations for each 64 values and each variable that has to move. The flow takes up to 1,000
/// listed values, and may leave unlisted ones between the bounds of a domain of over 1,024.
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
        let vars = define_all(model, self.vars);
        let (min, max) = hull(model, &vars)?;
        let mut counts = Vec::new();
        for (value, count) in self.counts {
            let count = model.define(count);
            if (min..=max).contains(&value) {
                counts.push((value, count));
                model.post(Occurrences::new(&vars, value, count));
            } else {
                model.post(count.is(0));
            }
        }
        post_flow(model, vars, counts);
        Ok(())
    }
}
