//! A stock that events fill and drain.

mod ceiling;

use std::ops::RangeInclusive;

use ceiling::{Ceiling, Delivery};

use super::arguments::{Presences, check_presences, presence_at, present_places};
use crate::constraints::toolkit::{define_all, expressions, same_length};
use crate::statement::{Atoms, Claim, Compiler, Values, Vars, claim};
use crate::{Atom, Constraint, Domains, LinearExpr, Model, ModelError};

/// A level, such as that of a tank, a store or an account, which events change for good and which
/// stays within a range. Events at one time take effect together.
///
/// Prunes times, changes and presences by time-tabling, in O(n²) a run at worst.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Reservoir;
///
/// // A store for 5 holds 2. The sale of 6 has to come with the delivery of 4.
/// let mut model = Model::new();
/// let times = model.int_vars(2, 0..=9);
/// model.post(Reservoir::new(times, [4, -6], 0..=5).initial(2));
/// assert_eq!(model.solver()?.count().exact(), Ok(10));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Reservoir {
    times: Vec<LinearExpr>,
    changes: Vec<LinearExpr>,
    levels: RangeInclusive<i64>,
    initial: i64,
    presences: Presences,
}

impl Reservoir {
    /// Event `i` adds `changes[i]` at `times[i]`. The level starts at 0, and stays within `levels`.
    pub fn new(
        times: impl IntoIterator<Item = impl Into<LinearExpr>>,
        changes: impl IntoIterator<Item = impl Into<LinearExpr>>,
        levels: RangeInclusive<i64>,
    ) -> Self {
        let (times, changes) = (expressions(times), expressions(changes));
        Self { times, changes, levels, initial: 0, presences: Presences::default() }
    }

    /// Sets the level before any event.
    pub fn initial(self, level: i64) -> Self {
        Self { initial: level, ..self }
    }

    /// Event `i` counts only where `presences[i]` holds.
    pub fn optional(self, presences: impl IntoIterator<Item = impl Into<Atom>>) -> Self {
        Self { presences: Presences::new(presences), ..self }
    }
}

impl Constraint for Reservoir {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let [times, changes] = [self.times, self.changes].map(|list| define_all(model, list));
        let ((min, max), presences) = (self.levels.into_inner(), self.presences.define(model));
        model.state(Stock { times, changes, initial: self.initial, min, max, presences })
    }
}

claim! {
    Stock as "reservoir" { times: Vars, changes: Vars, initial: i64, min: i64, max: i64, presences: Option<Atoms> }
}

impl Claim for Stock {
    fn validate(&self, _: &Domains) -> Result<(), ModelError> {
        let Self { initial, min, max, .. } = *self;
        if !(min..=max).contains(&initial) {
            return Err(ModelError::new(format!(
                "the level starts at {initial}, outside {min}..={max}; widen the range, or use `initial`"
            )));
        }
        same_length(("times", self.times.len()), ("changes", self.changes.len()))?;
        check_presences(("times", self.times.len()), &self.presences)
    }

    fn holds(&self, values: Values<'_>) -> bool {
        let event = |place: usize| (values.of(self.times[place]), i128::from(values.of(self.changes[place])));
        let mut events: Vec<_> =
            present_places(values, &self.presences, self.times.len()).into_iter().map(event).collect();
        events.sort_unstable();
        let mut level = i128::from(self.initial);
        events.chunk_by(|a, b| a.0 == b.0).all(|together| {
            level += together.iter().map(|event| event.1).sum::<i128>();
            (self.min.into()..=self.max.into()).contains(&level)
        })
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        // The floor is the ceiling of the opposite changes.
        for (is_floor, bound) in [(false, self.max), (true, self.min)] {
            let limit = i128::from(bound.abs_diff(self.initial));
            let delivery = |place: usize| {
                let amount = if is_floor { -self.changes[place] } else { self.changes[place] };
                let (time, presence) = (self.times[place], presence_at(&self.presences, place));
                Delivery { time, amount, presence, least: compiler.bounds(amount).0 }
            };
            let deliveries: Vec<_> = (0..self.times.len()).map(delivery).collect();
            let most =
                deliveries.iter().map(|delivery| i128::from(compiler.bounds(delivery.amount).1.max(0)));
            if most.sum::<i128>() > limit {
                compiler.post(Ceiling::new(deliveries, limit))?;
            }
        }
        Ok(())
    }
}
