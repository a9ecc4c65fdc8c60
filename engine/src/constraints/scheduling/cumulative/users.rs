//! The tasks that take something of a resource.

use crate::constraints::scheduling::task::{Standing, Task, Window};
use crate::constraints::toolkit::Snapshot;
use crate::{Atom, DeadEnd, Event, IntVar, Setup};

/// A task counts as present only where it takes time and demands something.
#[derive(Clone, Copy)]
pub(super) struct User {
    pub task: Task,
    pub demand: IntVar,
    /// Its least demand there.
    pub lowest: i64,
}

/// The least that a user takes if it is present.
#[derive(Clone, Copy)]
pub(super) struct Load {
    pub window: Window,
    pub height: i64,
    pub standing: Standing,
}

impl Load {
    #[inline]
    pub fn sure_height(&self) -> i64 {
        if self.standing == Standing::Present { self.height } else { 0 }
    }

    /// Whether it surely runs at `first` and at `last`.
    #[inline]
    pub fn covers(&self, first: i64, last: i64) -> bool {
        self.window.last_start <= first
            && self.window.first_end() > last
            && self.standing == Standing::Present
    }
}

impl User {
    #[inline]
    pub fn load(&self, snapshot: &impl Snapshot) -> Load {
        let (window, standing) = (self.task.window(snapshot), self.task.standing(snapshot));
        Load { window, height: snapshot.min(self.demand).max(self.lowest), standing }
    }

    /// That it demands `height` or more, given that it is present.
    #[inline]
    pub fn demands(&self, height: i64) -> Option<Atom> {
        (height > self.lowest).then(|| self.demand.at_least(height))
    }

    pub fn blame(&self, dead_end: &mut DeadEnd<'_>, window: Window, height: i64) {
        self.task.lies_in(window).chain(self.demands(height)).for_each(|atom| dead_end.blame(atom));
    }
}

/// Watches what can make a resource fuller.
pub(super) fn watch_users(setup: &mut Setup<'_>, users: &[User], capacity: IntVar) {
    setup.watch(capacity, Event::Max);
    for user in users {
        user.task.watch(setup);
        setup.watch(user.demand, Event::Min);
    }
}
