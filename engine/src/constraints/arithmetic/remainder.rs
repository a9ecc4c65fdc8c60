use super::interval::{Interval, by_signs, div_ceil, hull};
use super::operation::Operation;
use crate::statement::{Claim, Compiler, Values, claim};
use crate::{Constraint, Domains, IntVar, LinearExpr, Model, ModelError};

/// `x % y = z`, with the sign of `x` as in Rust. `y` is not 0.
///
/// Narrows the bounds by interval arithmetic on each pair of signs, in constant time.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Remainder;
///
/// let mut model = Model::new();
/// let x = model.int_var(10..=16);
/// model.post(Remainder::new(x, 7, 1));
/// assert_eq!(model.solver()?.solve()?.map(|found| found[x]), Some(15));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Remainder([LinearExpr; 3]);

impl Remainder {
    /// `x % y = z`.
    pub fn new(x: impl Into<LinearExpr>, y: impl Into<LinearExpr>, z: impl Into<LinearExpr>) -> Self {
        Self([x.into(), y.into(), z.into()])
    }
}

impl Constraint for Remainder {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let [x, y, z] = self.0.map(|operand| model.define(operand));
        model.state(Modulo { x, y, z })
    }
}

claim! {
    Modulo as "remainder" { x: IntVar, y: IntVar, z: IntVar }
}

impl Claim for Modulo {
    fn holds(&self, values: Values<'_>) -> bool {
        self.evaluate(values) == Some(values.of(self.z))
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        let Self { x, y, z } = *self;
        compiler.clause([y.is_not(0)])?;
        compiler.post(Remainder::on_bounds([x, y, z]))
    }

    fn result(&self, _: &Domains) -> Option<IntVar> {
        Some(self.z)
    }

    fn evaluate(&self, values: Values<'_>) -> Option<i64> {
        values.of(self.x).checked_rem(values.of(self.y))
    }
}

impl Operation<3> for Remainder {
    const NAME: &'static str = "Remainder";

    fn narrow(intervals: [Interval; 3]) -> Option<[Interval; 3]> {
        by_signs(
            intervals,
            |x, _| x,
            |[x, y, z]| {
                let z = z.at_most(x.max.min(y.max - 1))?;
                let (mut x, mut y) = (x.at_least(z.min)?, y.at_least(z.min + 1)?);
                if x.min > z.max {
                    y = y.at_most(x.max - z.min)?;
                }
                if y.min == y.max {
                    x = with_residues(x, y.min, z)?;
                }
                let (least, most) = (x.min / y.max, x.max / y.min);
                match most - least {
                    0 => with_quotient([x, y, z], least),
                    1 => hull(with_quotient([x, y, z], least), with_quotient([x, y, z], most)),
                    _ => Some([x, y, z]),
                }
            },
        )
    }
}

/// Moves the bounds of `x` inwards to values that leave one of `residues`, all below `modulus`.
fn with_residues(x: Interval, modulus: i64, residues: Interval) -> Option<Interval> {
    let (low, high) = (x.min % modulus, x.max % modulus);
    let up = if low > residues.max { modulus - low + residues.min } else { (residues.min - low).max(0) };
    let down = if high < residues.min { high + modulus - residues.max } else { (high - residues.max).max(0) };
    x.within(x.min + up, x.max - down)
}

/// Narrows `x = quotient · y + z`.
fn with_quotient([x, y, z]: [Interval; 3], quotient: i64) -> Option<[Interval; 3]> {
    let (least, most) = (quotient.saturating_mul(y.min), quotient.saturating_mul(y.max));
    let x = x.within(least.saturating_add(z.min), most.saturating_add(z.max))?;
    let z = z.within(x.min - most, x.max - least)?;
    if quotient == 0 {
        return Some([x, y, z]);
    }
    Some([x, y.within(div_ceil(x.min - z.max, quotient), (x.max - z.min) / quotient)?, z])
}
