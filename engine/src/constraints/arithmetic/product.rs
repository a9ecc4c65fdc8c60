use std::sync::Arc;

use super::interval::{Interval, by_signs, div_ceil};
use super::operation::Operation;
use super::power::Power;
use crate::constraints::clause::AnyOf;
use crate::constraints::linear::Comparison;
use crate::statement::{Claim, Compiler, Shared, Values, claim};
use crate::{Constraint, Domains, IntVar, LinearExpr, Model, ModelError};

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
        model.state(Multiplication { x, y, z })
    }
}

claim! {
    Multiplication as "product" { x: IntVar, y: IntVar, z: IntVar }
}

impl Multiplication {
    /// The same as an equation, where a factor is a number.
    fn as_linear(&self, declared: &Domains) -> Option<Comparison> {
        let scaled =
            |(factor, other): (IntVar, IntVar)| (other * declared.value(factor)?).eq(self.z).claim(None).ok();
        [(self.x, self.y), (self.y, self.x)].into_iter().find_map(scaled)
    }
}

impl Claim for Multiplication {
    fn holds(&self, values: Values<'_>) -> bool {
        self.evaluate(values) == Some(values.of(self.z))
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        let Self { x, y, z } = *self;
        if let Some(linear) = self.as_linear(compiler.declared) {
            return linear.compile(compiler);
        }
        if x == y || x == -y {
            return compiler.post(Square::on_bounds([x, if x == y { z } else { -z }]));
        }
        compiler.post(Product::on_bounds([x, y, z]))
    }

    fn simplify(&self, declared: &Domains) -> Option<Vec<Shared>> {
        let is_boolean = |var| declared.min(var) >= 0 && declared.max(var) <= 1;
        match self.as_linear(declared) {
            Some(linear) => Some(vec![Arc::new(linear)]),
            None => [self.x, self.y, self.z].into_iter().all(is_boolean).then(|| {
                let zeros = [self.x.at_most(0), self.y.at_most(0)].into_iter().collect();
                AnyOf::tied(Some(zeros), Some(self.z.at_most(0)))
            }),
        }
    }

    fn result(&self, _: &Domains) -> Option<IntVar> {
        Some(self.z)
    }

    fn evaluate(&self, values: Values<'_>) -> Option<i64> {
        values.of(self.x).checked_mul(values.of(self.y))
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

/// `x² = z`.
#[derive(Clone)]
struct Square;

impl Operation<2> for Square {
    const NAME: &'static str = Power::NAME;

    fn narrow([x, z]: [Interval; 2]) -> Option<[Interval; 2]> {
        Power::narrow([x, Interval { min: 2, max: 2 }, z]).map(|[x, _, z]| [x, z])
    }
}
