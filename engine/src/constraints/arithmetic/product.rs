use super::Power;
use super::interval::{Interval, by_signs, div_ceil};
use super::operation::Operation;
use crate::{Constraint, LinearExpr, Model, ModelError};

/// `x · y = z`, exactly: a product beyond the bounds of `z` is no solution.
///
/// Narrows the bounds by interval arithmetic on each pair of signs, in constant time.
/// A constant factor makes it linear, and `x · x` is a [`Power`].
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Product;
///
/// let mut model = Model::new();
/// let x = model.int_var(0..=99);
/// model.post(Product::new(x, x + 1, 42));
/// assert_eq!(model.solver()?.solve()?.map(|found| found[x]), Some(6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Product([LinearExpr; 3]);

impl Product {
    /// `x · y = z`.
    pub fn new(x: impl Into<LinearExpr>, y: impl Into<LinearExpr>, z: impl Into<LinearExpr>) -> Self {
        Self([x.into(), y.into(), z.into()])
    }
}

impl Constraint for Product {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let [x, y, z] = self.0.map(|operand| model.define(operand));
        for (factor, other) in [(x, y), (y, x)] {
            let (min, max) = model.bounds(factor)?;
            if min == max {
                return (other * min).eq(z).post(model);
            }
        }
        if x == y || x == -y {
            return Power::new(x, 2, if x == y { z } else { -z }).post(model);
        }
        Self::on_bounds([x, y, z]).post(model)
    }
}

impl Operation<3> for Product {
    const NAME: &'static str = "Product";

    #[inline]
    fn narrow(intervals: [Interval; 3]) -> Option<[Interval; 3]> {
        by_signs(
            intervals,
            |x, y| x != y,
            |[x, y, z]| {
                let z = z.within(x.min.saturating_mul(y.min), x.max.saturating_mul(y.max))?;
                Some([factor(x, y, z)?, factor(y, x, z)?, z])
            },
        )
    }
}

/// Narrows `x`, where `z` lies within the products. It divides only where that moves a bound.
#[inline]
fn factor(mut x: Interval, y: Interval, z: Interval) -> Option<Interval> {
    if x.min.saturating_mul(y.max) < z.min {
        x = x.at_least(div_ceil(z.min, y.max))?;
    }
    if x.max.saturating_mul(y.min) > z.max {
        x = x.at_most(z.max / y.min)?;
    }
    Some(x)
}
