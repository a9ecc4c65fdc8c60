use super::interval::{Interval, hull};
use super::operation::{OnBounds, Operation};
use crate::{Constraint, IntVar, Model, ModelError};

/// `|x| = y`. Bounds consistent, in constant time.
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Absolute([IntVar; 2]);

impl Absolute {
    /// `|x| = y`.
    pub fn new(x: IntVar, y: IntVar) -> Self {
        Self([x, y])
    }
}

impl Constraint for Absolute {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let [x, y] = self.0;
        match model.bounds(x)? {
            (0.., _) => x.eq(y).post(model),
            (_, ..=0) => (-x).eq(y).post(model),
            _ => OnBounds::new(self).post(model),
        }
    }
}

impl Operation<2> for Absolute {
    const NAME: &'static str = "Absolute";

    fn vars(&self) -> [IntVar; 2] {
        self.0
    }

    #[inline]
    fn narrow([x, y]: [Interval; 2]) -> Option<[Interval; 2]> {
        let case = |negative| {
            let both = x.magnitudes(negative)?.within(y.min, y.max)?;
            Some([both.negated_if(negative), both])
        };
        hull(case(false), case(true))
    }
}
