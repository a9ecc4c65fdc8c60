//! What a search may want to know about a schedule.

use super::arguments::presence_at;
use super::{Machine, Resource};
use crate::statement::Claim;
use crate::{Atom, IntVar};

/// The tasks of one resource, place by place.
#[expect(dead_code)]
pub(crate) struct Tasks {
    pub starts: Vec<IntVar>,
    pub durations: Vec<IntVar>,
    /// The condition of each task that has one. It may be always true.
    pub presences: Vec<Option<Atom>>,
    /// Whether it was stated that they run one at a time.
    pub is_exclusive: bool,
}

/// The tasks of a disjunctive or a cumulative.
#[expect(dead_code)]
pub(crate) fn tasks_of(claim: &dyn Claim) -> Option<Tasks> {
    let (starts, durations, presences, is_exclusive) = match claim.downcast::<Machine>() {
        Some(machine) => (&machine.starts, &machine.durations, &machine.presences, true),
        None => {
            let resource = claim.downcast::<Resource>()?;
            (&resource.starts, &resource.durations, &resource.presences, false)
        }
    };
    let presences = (0..starts.len()).map(|place| presence_at(presences, place)).collect();
    Some(Tasks { starts: starts.to_vec(), durations: durations.to_vec(), presences, is_exclusive })
}
