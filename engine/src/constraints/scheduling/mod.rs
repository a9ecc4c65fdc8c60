//! Tasks that share a resource.

mod cumulative;
mod disjunctive;
mod energy;
mod pairs;
mod sequencing;
mod survey;
mod theta;
mod timetable;

pub use cumulative::Cumulative;
pub(crate) use cumulative::Resource;
pub use disjunctive::Disjunctive;
pub(crate) use disjunctive::Machine;
#[expect(unused_imports)]
pub(crate) use survey::{Tasks, tasks_of};

use super::toolkit::Snapshot;
use crate::statement::Compiler;
use crate::{DeadEnd, IntVar, ModelError};

super::kinds::kinds! { Machine, Resource, }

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

/// The tasks of the arrays, whose durations are kept from being negative.
fn post_tasks(
    compiler: &mut Compiler<'_>,
    starts: &[IntVar],
    durations: &[IntVar],
) -> Result<Vec<Task>, ModelError> {
    post_not_negative(compiler, durations)?;
    Ok(starts.iter().zip(durations).map(|(&start, &duration)| Task { start, duration }).collect())
}

fn post_not_negative(compiler: &mut Compiler<'_>, vars: &[IntVar]) -> Result<(), ModelError> {
    for &var in vars {
        if compiler.bounds(var).0 < 0 {
            compiler.clause([var.at_least(0)])?;
        }
    }
    Ok(())
}
