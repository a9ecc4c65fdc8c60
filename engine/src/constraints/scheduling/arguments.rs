//! The arguments that the resources have in common.

use super::Interval;
use crate::constraints::toolkit::{define_all, expressions, same_length};
use crate::statement::{Atoms, Compiler, Values, Vars};
use crate::{Atom, IntVar, LinearExpr, Model, ModelError};

/// Tasks as a user gave them.
#[derive(Clone, Debug)]
pub(super) struct Given {
    starts: Vec<LinearExpr>,
    durations: Vec<LinearExpr>,
    pub presences: Presences,
}

impl Given {
    pub fn new(
        starts: impl IntoIterator<Item = impl Into<LinearExpr>>,
        durations: impl IntoIterator<Item = impl Into<LinearExpr>>,
    ) -> Self {
        Self { starts: expressions(starts), durations: expressions(durations), presences: Presences(None) }
    }

    pub fn intervals(tasks: impl IntoIterator<Item = impl Into<Interval>>) -> Self {
        let tasks: Vec<Interval> = tasks.into_iter().map(Into::into).collect();
        let is_optional = tasks.iter().any(|task| task.presence().is_some());
        let presences = Presences(is_optional.then(|| tasks.iter().map(|task| task.presence()).collect()));
        let (starts, durations) =
            (tasks.iter().map(|task| task.start()), tasks.iter().map(|task| task.duration()));
        Self { presences, ..Self::new(starts, durations) }
    }

    /// The starts, the durations and the presences, as a claim has them.
    pub fn define(self, model: &mut Model) -> (Vars, Vars, Option<Atoms>) {
        let [starts, durations] = [self.starts, self.durations].map(|list| define_all(model, list));
        warn_if_negative(model, "duration", &durations);
        (starts, durations, self.presences.define(model))
    }
}

/// Each task's condition, if any task has one.
#[derive(Clone, Debug, Default)]
pub(super) struct Presences(Option<Vec<Option<Atom>>>);

impl Presences {
    pub fn new(atoms: impl IntoIterator<Item = impl Into<Atom>>) -> Self {
        Self(Some(atoms.into_iter().map(|atom| Some(atom.into())).collect()))
    }

    pub fn define(self, model: &mut Model) -> Option<Atoms> {
        Some(self.0?.into_iter().map(|presence| or_always(model, presence)).collect())
    }
}

pub(super) fn or_always(model: &mut Model, presence: Option<Atom>) -> Atom {
    presence.unwrap_or_else(|| model.constant(1).at_least(1))
}

pub(super) fn presence_at(presences: &Option<Atoms>, place: usize) -> Option<Atom> {
    presences.as_ref().map(|atoms| atoms[place])
}

/// Those of `count` places that are present in an assignment.
pub(super) fn present_places(values: Values<'_>, presences: &Option<Atoms>, count: usize) -> Vec<usize> {
    (0..count).filter(|&place| presence_at(presences, place).is_none_or(|atom| values.is(atom))).collect()
}

pub(super) fn check_presences(list: (&str, usize), presences: &Option<Atoms>) -> Result<(), ModelError> {
    presences.as_ref().map_or(Ok(()), |atoms| same_length(list, ("presences", atoms.len())))
}

fn is_negative(model: &Model, var: IntVar) -> bool {
    model.bounds(var).is_ok_and(|(_, max)| max < 0)
}

pub(super) fn warn_if_negative(model: &mut Model, what: &str, vars: &[IntVar]) {
    if let Some(place) = vars.iter().position(|&var| is_negative(model, var)) {
        model.warn(format!(
            "the {what} of task {place} is negative, so the constraint cannot hold; \
             make it 0 or more, or leave the task out"
        ));
    }
}

pub(super) fn warn_if_no_capacity(model: &mut Model, capacity: IntVar) {
    if is_negative(model, capacity) {
        model.warn("the capacity is negative, so the constraint cannot hold; make it 0 or more");
    }
}

pub(super) fn post_not_negative(compiler: &mut Compiler<'_>, vars: &[IntVar]) -> Result<(), ModelError> {
    for &var in vars {
        if compiler.bounds(var).0 < 0 {
            compiler.clause([var.at_least(0)])?;
        }
    }
    Ok(())
}
