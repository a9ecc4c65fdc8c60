use std::ops::RangeInclusive;

use crate::constraints::Linear;
use crate::{Atom, Constraint, IntVar, LinearExpr, Model, ModelError};

/// A stretch of time, such as a task takes, from its start up to but not including its end.
///
/// It may be [optional](Self::optional). Every constraint on intervals ignores those that are absent.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Disjunctive;
///
/// let mut model = Model::new();
/// let [cut, weld, rest] = [2, 3, 1].map(|duration| model.interval_var(0..=6, duration));
/// model.post(cut.before(weld, 1));
/// model.post(Disjunctive::over([cut, weld, rest]));
/// assert_eq!(model.solver()?.solve()?.map(|found| found[rest.start()]), Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Interval {
    start: IntVar,
    duration: IntVar,
    end: IntVar,
    presence: Option<Atom>,
}

impl Interval {
    /// When it starts.
    pub fn start(self) -> IntVar {
        self.start
    }

    /// How long it takes, which is never negative.
    pub fn duration(self) -> IntVar {
        self.duration
    }

    /// Its start plus its duration.
    pub fn end(self) -> IntVar {
        self.end
    }

    /// The condition on which it is present, unless it always is.
    pub fn presence(self) -> Option<Atom> {
        self.presence
    }

    /// The same interval, present exactly where `presence` holds, in place of any earlier condition.
    ///
    /// Its variables take values while it is absent too, and each counts as another solution.
    #[must_use]
    pub fn optional(self, presence: impl Into<Atom>) -> Self {
        Self { presence: Some(presence.into()), ..self }
    }

    /// The constraint that `later` starts at least `gap` after this one ends, if both are present.
    #[must_use = "a constraint does nothing until it is posted"]
    pub fn before(self, later: Self, gap: i64) -> impl Constraint + Clone {
        let presences = self.presence.into_iter().chain(later.presence).collect();
        Before { presences, order: (LinearExpr::from(self.end) + gap).le(later.start) }
    }
}

impl From<&Interval> for Interval {
    fn from(interval: &Interval) -> Self {
        *interval
    }
}

#[derive(Clone)]
struct Before {
    presences: Vec<Atom>,
    order: Linear,
}

impl Constraint for Before {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        model.under_all(&self.presences, |model| self.order.post(model))
    }
}

impl Model {
    /// The interval from `start` for `duration`, which it keeps from being negative.
    /// A duration that can only be negative is a mistake.
    #[track_caller]
    pub fn interval(&mut self, start: impl Into<LinearExpr>, duration: impl Into<LinearExpr>) -> Interval {
        let (start, duration) = (self.define(start), self.define(duration));
        match self.bounds(duration) {
            Ok((_, max)) if max < 0 => {
                self.post(Mistake(format!("a duration of {max} is negative; make it 0 or more")))
            }
            Ok((min, _)) if min < 0 => self.post(duration.at_least(0)),
            _ => {}
        }
        let end = self.define(start + duration);
        Interval { start, duration, end, presence: None }
    }

    /// An interval with a new variable for its start, which starts and ends within `window`.
    /// The duration is a number, a variable or an expression.
    #[track_caller]
    pub fn interval_var(&mut self, window: RangeInclusive<i64>, duration: impl Into<LinearExpr>) -> Interval {
        let ((release, deadline), duration) = (window.into_inner(), self.define(duration));
        let (shortest, longest) = self.bounds(duration).unwrap_or_default();
        let last_start = deadline.saturating_sub(shortest.max(0));
        if last_start < release {
            self.post(Mistake(format!(
                "the window {release}..={deadline} has no room for a duration of {}; widen it",
                shortest.max(0)
            )));
        }
        let start = self.int_var(release..=last_start.max(release));
        let interval = self.interval(start, duration);
        if shortest < longest {
            self.post(interval.end.at_most(deadline));
        }
        interval
    }
}

/// Posting it leaves the model with this error, at the caller's line.
struct Mistake(String);

impl Constraint for Mistake {
    fn post(self, _: &mut Model) -> Result<(), ModelError> {
        Err(ModelError::new(self.0))
    }
}
