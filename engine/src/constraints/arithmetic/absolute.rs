use super::interval::{Interval, hull};
use super::operation::Operation;
use crate::constraints::linear::Comparison;
use crate::statement::{Claim, Compiler, Values, claim};
use crate::{Constraint, Domains, IntVar, LinearExpr, Model, ModelError};

/// `|x| = y`. Bounds consistent, in constant time.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Absolute;
///
/// let mut model = Model::new();
/// let (x, y) = (model.int_var(1..=5), model.int_var(1..=5));
/// model.post(Absolute::new(x - y, 3));
/// assert_eq!(model.solver()?.count().exact(), Ok(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Absolute([LinearExpr; 2]);

impl Absolute {
    /// `|x| = y`.
    pub fn new(x: impl Into<LinearExpr>, y: impl Into<LinearExpr>) -> Self {
        Self([x.into(), y.into()])
    }
}

impl Constraint for Absolute {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let [x, y] = self.0.map(|operand| model.define(operand));
        model.state(Magnitude { x, y })
    }
}

claim! {
    Magnitude as "absolute" { x: IntVar, y: IntVar }
}

impl Claim for Magnitude {
    fn holds(&self, values: Values<'_>) -> bool {
        self.evaluate(values) == Some(values.of(self.y))
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        let Self { x, y } = *self;
        match compiler.bounds(x) {
            (0.., _) => Comparison::pair(x, y, true).compile(compiler),
            (_, ..=0) => Comparison::pair(-x, y, true).compile(compiler),
            _ => compiler.post(Absolute::on_bounds([x, y])),
        }
    }

    fn result(&self, _: &Domains) -> Option<IntVar> {
        Some(self.y)
    }

    fn evaluate(&self, values: Values<'_>) -> Option<i64> {
        Some(values.of(self.x).abs())
    }
}

impl Operation<2> for Absolute {
    const NAME: &'static str = "Absolute";

    #[inline]
    fn narrow([x, y]: [Interval; 2]) -> Option<[Interval; 2]> {
        let case = |negative| {
            let both = x.magnitudes(negative)?.within(y.min, y.max)?;
            Some([both.negated_if(negative), both])
        };
        hull(case(false), case(true))
    }
}
