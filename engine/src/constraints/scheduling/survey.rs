//! What a search may want to know about a schedule.

use super::{Machine, Resource};
use crate::statement::Claim;
use crate::{Atom, IntVar};

/// The tasks of one resource, place by place.
#[expect(dead_code)]
pub(crate) struct Tasks {
    pub starts: Vec<IntVar>,
    pub durations: Vec<IntVar>,
    /// The condition of each task that has one.
    pub presences: Vec<Option<Atom>>,
    /// Whether it was stated that they run one at a time.
    pub is_exclusive: bool,
}

/// The tasks of a disjunctive or a cumulative.
#[expect(dead_code)]
pub(crate) fn tasks_of(claim: &dyn Claim) -> Option<Tasks> {
    let (starts, durations, is_exclusive) = match claim.downcast() {
        Some(Machine { starts, durations, .. }) => (starts, durations, true),
        None => claim.downcast().map(|Resource { starts, durations, .. }| (starts, durations, false))?,
    };
    let presences = vec![None; starts.len()];
    Some(Tasks { starts: starts.to_vec(), durations: durations.to_vec(), presences, is_exclusive })
}
