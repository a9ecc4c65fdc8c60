//! Tasks that share a resource.

mod cumulative;
mod disjunctive;
mod energy;
mod pairs;
mod sequencing;
mod theta;
mod timetable;

pub use cumulative::Cumulative;
pub use disjunctive::Disjunctive;

use super::toolkit::{Snapshot, same_length};
use crate::{DeadEnd, IntVar, Model, ModelError};

#[derive(Clone, Copy, Debug)]
struct Task {
    start: IntVar,
    duration: IntVar,
}

/// Where a task can lie if it is as short as it can be. Shortening a task breaks no resource,
/// so whatever follows for these follows for the tasks themselves.
#[derive(Clone, Copy, Default)]
struct Window {
    first_start: i64,
    last_start: i64,
    length: i64,
}

impl Window {
    #[inline]
    fn first_end(self) -> i64 {
        self.first_start + self.length
    }

    #[inline]
    fn last_end(self) -> i64 {
        self.last_start + self.length
    }
}

impl Task {
    #[inline]
    fn window(self, snapshot: &impl Snapshot) -> Window {
        let (first_start, last_start) = (snapshot.min(self.start), snapshot.max(self.start));
        Window { first_start, last_start, length: snapshot.min(self.duration) }
    }

    /// Blames that the task lies in `window`, which is no tighter than its own.
    fn blame(self, dead_end: &mut DeadEnd<'_>, window: Window) {
        dead_end.blame(self.start.at_least(window.first_start));
        dead_end.blame(self.start.at_most(window.last_start));
        dead_end.blame(self.duration.at_least(window.length));
    }
}

/// Checks the arrays, and rules out negative durations.
fn post_tasks(model: &mut Model, starts: &[IntVar], durations: &[IntVar]) -> Result<Vec<Task>, ModelError> {
    same_length(("starts", starts.len()), ("durations", durations.len()))?;
    post_not_negative(model, durations)?;
    Ok(starts.iter().zip(durations).map(|(&start, &duration)| Task { start, duration }).collect())
}

fn post_not_negative(model: &mut Model, vars: &[IntVar]) -> Result<(), ModelError> {
    for &var in vars {
        if model.bounds(var)?.0 < 0 {
            model.post(var.at_least(0));
        }
    }
    Ok(())
}
