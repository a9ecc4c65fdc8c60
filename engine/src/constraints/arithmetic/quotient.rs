use super::interval::{Interval, by_signs};
use super::operation::Operation;
use crate::statement::{Claim, Compiler, Values, claim};
use crate::{Constraint, Domains, IntVar, LinearExpr, Model, ModelError};

/// `x / y = z`, rounded towards zero as in Rust. `y` is not 0.
///
/// Narrows the bounds by interval arithmetic on each pair of signs, in constant time.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Quotient;
///
/// let mut model = Model::new();
/// let x = model.int_var(-9..=9);
/// model.post(Quotient::new(-7, 2, x));
/// assert_eq!(model.solver()?.solve()?.map(|found| found[x]), Some(-3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Quotient([LinearExpr; 3]);

impl Quotient {
    /// `x / y = z`.
    pub fn new(x: impl Into<LinearExpr>, y: impl Into<LinearExpr>, z: impl Into<LinearExpr>) -> Self {
        Self([x.into(), y.into(), z.into()])
    }
}

impl Constraint for Quotient {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let [x, y, z] = self.0.map(|operand| model.define(operand));
        model.state(Division { x, y, z })
    }
}

claim! {
    Division as "quotient" { x: IntVar, y: IntVar, z: IntVar }
}

impl Claim for Division {
    fn holds(&self, values: Values<'_>) -> bool {
        self.evaluate(values) == Some(values.of(self.z))
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        let Self { x, y, z } = *self;
        compiler.clause([y.is_not(0)])?;
        compiler.post(Quotient::on_bounds([x, y, z]))
    }

    fn result(&self, _: &Domains) -> Option<IntVar> {
        Some(self.z)
    }

    fn evaluate(&self, values: Values<'_>) -> Option<i64> {
        values.of(self.x).checked_div(values.of(self.y))
    }
}

impl Operation<3> for Quotient {
    const NAME: &'static str = "Quotient";

    fn narrow(intervals: [Interval; 3]) -> Option<[Interval; 3]> {
        by_signs(
            intervals,
            |x, y| x != y,
            |[x, y, z]| {
                let y = y.at_least(1)?;
                let z = z.within(x.min / y.max, x.max / y.min)?;
                let x = x.within(z.min.saturating_mul(y.min), (z.max + 1).saturating_mul(y.max) - 1)?;
                let y = y.within(x.min / (z.max + 1) + 1, x.max.checked_div(z.min).unwrap_or(i64::MAX))?;
                Some([x, y, z])
            },
        )
    }
}
