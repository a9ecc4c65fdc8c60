use super::interval::{Interval, hull};
use super::operation::Operation;
use crate::statement::{Claim, Compiler, Values, claim};
use crate::{Constraint, Domains, IntVar, LinearExpr, Model, ModelError};

/// From this exponent on, only the powers of -1, 0 and 1 are within a domain.
const HUGE: i64 = 62;

/// `x` to the power `y` is `z`, exactly: a power beyond the bounds of `z` is no solution.
///
/// `0⁰` is 1. A negative exponent gives `1 / x⁻ʸ` rounded towards zero, and then `x` is not 0.
/// Bounds consistent, in constant time for each exponent up to 62.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Power;
///
/// let mut model = Model::new();
/// let x = model.int_var(0..=99);
/// model.post(Power::new(2, x, 1024));
/// assert_eq!(model.solver()?.solve()?.map(|found| found[x]), Some(10));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Power([LinearExpr; 3]);

impl Power {
    /// `xʸ = z`.
    pub fn new(x: impl Into<LinearExpr>, y: impl Into<LinearExpr>, z: impl Into<LinearExpr>) -> Self {
        Self([x.into(), y.into(), z.into()])
    }
}

impl Constraint for Power {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let [x, y, z] = self.0.map(|operand| model.define(operand));
        model.state(Exponentiation { x, y, z })
    }
}

claim! {
    Exponentiation as "power" { x: IntVar, y: IntVar, z: IntVar }
}

impl Claim for Exponentiation {
    fn holds(&self, values: Values<'_>) -> bool {
        self.evaluate(values) == Some(values.of(self.z))
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        let Self { x, y, z } = *self;
        compiler.post(Power::on_bounds([x, y, z]))
    }

    fn result(&self, _: &Domains) -> Option<IntVar> {
        Some(self.z)
    }

    fn evaluate(&self, values: Values<'_>) -> Option<i64> {
        match (values.of(self.x), values.of(self.y)) {
            (0, ..0) => None,
            (base @ -1..=1, exponent) if exponent != 0 => {
                Some(if exponent % 2 == 0 { base * base } else { base })
            }
            (_, ..0) => Some(0),
            (base, exponent) => base.checked_pow(exponent.try_into().ok()?),
        }
    }
}

impl Operation<3> for Power {
    const NAME: &'static str = "Power";

    fn narrow([x, y, z]: [Interval; 3]) -> Option<[Interval; 3]> {
        let small =
            (y.min.max(0)..=y.max.min(HUGE - 1)).map(|exponent| Interval { min: exponent, max: exponent });
        // Among the negative exponents and among the huge ones, only the parity matters.
        let alike = [y.at_most(-1), y.at_least(HUGE)].into_iter().flatten().flat_map(|y| {
            [0, 1].into_iter().filter_map(move |parity| {
                y.within(y.min + ((y.min ^ parity) & 1), y.max - ((y.max ^ parity) & 1))
            })
        });
        let case = |y: Interval, negative: bool| {
            let flips = negative && y.min & 1 == 1;
            let [x, z] = magnitudes(x.magnitudes(negative)?, y.min, z.negated_if(flips))?;
            Some([x.negated_if(negative), y, z.negated_if(flips)])
        };
        small.chain(alike).map(|y| hull(case(y, false), case(y, true))).fold(None, hull)
    }
}

/// Narrows `x^exponent = z`, where `x` is not negative.
fn magnitudes(x: Interval, exponent: i64, z: Interval) -> Option<[Interval; 2]> {
    let case = |x: Option<Interval>, power: i64| Some([x?, z.within(power, power)?]);
    match exponent {
        ..0 => hull(case(x.within(1, 1), 1), case(x.at_least(2), 0)),
        0 => case(Some(x), 1),
        _ => {
            let exponent = exponent.min(HUGE) as u32;
            let power = |base: i64| base.saturating_pow(exponent);
            let z = z.within(power(x.min), power(x.max))?;
            let min = if power(x.min) < z.min { root(z.min - 1, exponent) + 1 } else { x.min };
            let max = if power(x.max) > z.max { root(z.max, exponent) } else { x.max };
            let x = x.within(min, max)?;
            Some([x, Interval { min: power(x.min), max: power(x.max) }])
        }
    }
}

/// The greatest base whose power is at most `value`, which is not negative.
fn root(value: i64, exponent: u32) -> i64 {
    let bits = (i64::BITS - value.leading_zeros()).div_ceil(exponent);
    (0..bits).rev().fold(0, |root: i64, bit| {
        let larger = root | 1 << bit;
        if larger.saturating_pow(exponent) <= value { larger } else { root }
    })
}
