use super::Occurrences;
use super::toolkit::hull;
use crate::{Constraint, IntVar, Model, ModelError};

/// Each listed value occurs some number of times among the variables: global cardinality.
///
/// Each count is domain consistent on its own, as in [`Occurrences`].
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
        for (value, count) in self.counts {
            if (min..=max).contains(&value) {
                let value = model.constant(value);
                model.post(Occurrences::new(self.vars.clone(), value, count));
            } else {
                model.post(count.is(0));
            }
        }
        Ok(())
    }
}
