//! Intervals that are made of others.

mod least;

pub(super) use least::Least;

use super::Interval;
use super::arguments::or_always;
use crate::constraints::{AtMostOne, Clause};
use crate::statement::Atoms;
use crate::{Constraint, IntVar, Model, ModelError};

/// An interval that reaches from the first start of its parts to their last end, as a project does
/// over its tasks. It is present exactly where one of them is, and absent parts do not count.
///
/// Prunes bounds and presences, in O(n) a run.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Span;
///
/// let mut model = Model::new();
/// let parts = [model.interval(2, 3), model.interval(7, 1)];
/// let duration = model.int_var(0..=10);
/// let whole = model.interval_var(0..=10, duration);
/// model.post(Span::new(whole, parts));
/// assert_eq!(model.solver()?.solve()?.map(|found| found[duration]), Some(6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Span {
    whole: Interval,
    parts: Vec<Interval>,
}

impl Span {
    /// `whole` spans `parts`.
    pub fn new(whole: Interval, parts: impl IntoIterator<Item = impl Into<Interval>>) -> Self {
        Self { whole, parts: parts.into_iter().map(Into::into).collect() }
    }

    /// Makes the whole present wherever a part is, and returns the presences of the parts.
    fn post_presences(&self, model: &mut Model) -> Result<Atoms, ModelError> {
        let presences: Atoms = self.parts.iter().map(|part| or_always(model, part.presence())).collect();
        match self.whole.presence() {
            Some(whole) => presences.iter().try_for_each(|&part| Clause::new([!part, whole]).post(model))?,
            None if presences.is_empty() => {
                return Err(ModelError::new(
                    "an interval that is always present cannot be made of no others; give at least one",
                ));
            }
            None => {}
        }
        Ok(presences)
    }

    /// Where the whole is present, its `measure` is the least among the parts that are.
    fn post_least(
        &self,
        model: &mut Model,
        presences: &Atoms,
        measure: impl Fn(Interval) -> IntVar,
    ) -> Result<(), ModelError> {
        let vars = self.parts.iter().map(|&part| measure(part)).collect();
        let least = Least { vars, presences: presences.clone(), result: measure(self.whole) };
        model.under_all(self.whole.presence().as_slice(), |model| model.state(least))
    }
}

impl Constraint for Span {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let presences = self.post_presences(model)?;
        self.post_least(model, &presences, Interval::start)?;
        self.post_least(model, &presences, |interval| -interval.end())
    }
}

/// A task that runs in exactly one of several modes, such as on one of several machines. That mode is
/// present and has the task's start and end, and the others are absent. If the task is absent, all are.
///
/// Prunes bounds and presences, in O(n) a run. Modes that share the task's start variable prune best.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Alternative;
///
/// let mut model = Model::new();
/// let duration = model.int_var(0..=9);
/// let task = model.interval_var(0..=4, duration);
/// let modes = [3, 4, 5].map(|time| model.interval(task.start(), time).optional(model.bool_var()));
/// model.post(Alternative::new(task, modes));
/// assert_eq!(model.solver()?.count().exact(), Ok(3));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Alternative(Span);

impl Alternative {
    /// `task` runs as one of `modes`.
    pub fn new(task: Interval, modes: impl IntoIterator<Item = impl Into<Interval>>) -> Self {
        Self(Span::new(task, modes))
    }
}

impl Constraint for Alternative {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let Self(span) = self;
        if span.parts.iter().filter(|mode| mode.presence().is_none()).count() > 1 {
            return Err(ModelError::new(
                "several modes are always present, but a task runs in only one; make them optional",
            ));
        }
        let presences = span.post_presences(model)?;
        AtMostOne::new(presences.iter().copied()).post(model)?;
        let share_start = span.parts.iter().all(|mode| mode.start() == span.whole.start());
        let measures = [Interval::duration, Interval::start, Interval::end];
        measures[..if share_start { 1 } else { 3 }].iter().try_for_each(|measure| {
            span.post_least(model, &presences, measure)?;
            span.post_least(model, &presences, |interval| -measure(interval))
        })
    }
}
