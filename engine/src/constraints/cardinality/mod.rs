mod assignment;
mod flow;

use flow::post_flow;

use super::Occurrences;
use super::toolkit::hull;
use crate::{Constraint, IntVar, Model, ModelError};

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
/// model.post(Cardinality::new(digits.clone(), (0..).zip(digits.clone())));
/// assert_eq!(model.solver()?.solve()?.map(|found| found.values(&digits)), Some(vec![3, 2, 1, 1, 0, 0, 0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Cardinality {
    vars: Vec<IntVar>,
    counts: Vec<(i64, IntVar)>,
}

impl Cardinality {
    /// For each `(value, count)`, exactly `count` of `vars` equal `value`. A value may be listed
    /// twice, and the variables may take values that are not listed.
    pub fn new(
        vars: impl IntoIterator<Item = IntVar>,
        counts: impl IntoIterator<Item = (i64, IntVar)>,
    ) -> Self {
        Self { vars: vars.into_iter().collect(), counts: counts.into_iter().collect() }
    }
}

impl Constraint for Cardinality {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let (min, max) = hull(model, &self.vars)?;
        let mut counts = Vec::new();
        for (value, count) in self.counts {
            if (min..=max).contains(&value) {
                counts.push((value, count));
                let value = model.constant(value);
                model.post(Occurrences::new(self.vars.clone(), value, count));
            } else {
                model.post(count.is(0));
            }
        }
        post_flow(model, self.vars, counts);
        Ok(())
    }
}
