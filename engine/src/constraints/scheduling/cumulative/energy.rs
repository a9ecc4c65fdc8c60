//! Overload checking, after Wolf and Schrader (2005).

use std::sync::Arc;

use super::users::{User, watch_users};
use crate::constraints::scheduling::task::Window;
use crate::constraints::scheduling::theta::ThetaTree;
use crate::constraints::toolkit::Snapshot;
use crate::{Conflict, DeadEnd, Domains, IntVar, Priority, Propagator, Setup, Status, Trailed};

/// It only fails sooner than time-tabling would, so one wake-up passes for each so many tasks.
const TASKS_PER_REST: usize = 48;

#[derive(Clone, Copy)]
struct Load {
    window: Window,
    height: i64,
    place: usize,
}

/// Fails when the tasks inside a span of time need more than its length times the capacity.
#[derive(Clone)]
pub(super) struct Energy {
    users: Arc<[User]>,
    capacity: IntVar,
    /// By first start, and so nearly sorted for the next run.
    loads: Vec<Load>,
    by_last_end: Vec<(i64, u32)>,
    tree: ThetaTree,
    /// The wake-ups since the latest run, along this branch.
    rested: Trailed<usize>,
}

impl Energy {
    pub fn new(users: Arc<[User]>, capacity: IntVar) -> Self {
        let loads =
            (0..users.len()).map(|place| Load { window: Window::default(), height: 0, place }).collect();
        Self {
            users,
            capacity,
            loads,
            by_last_end: Vec::new(),
            tree: ThetaTree::default(),
            rested: Trailed::default(),
        }
    }

    fn load(&mut self, snapshot: &impl Snapshot) {
        let limit = snapshot.max(self.capacity);
        for load in &mut self.loads {
            let seen = self.users[load.place].load(snapshot);
            (load.window, load.height) = (seen.window, seen.sure_height().min(limit));
        }
        self.loads.sort_unstable_by_key(|load| (load.window.first_start, load.place));
    }
}

impl Propagator for Energy {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        if !setup.inference().cascades() {
            return setup.replace_with::<Self>([]);
        }
        setup.name("Cumulative (energy)");
        setup.priority(Priority::CUBIC);
        self.rested = setup.trailed(usize::MAX);
        watch_users(setup, &self.users, self.capacity);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let rested = domains.get(self.rested);
        if rested < self.users.len() / TASKS_PER_REST {
            domains.set(self.rested, rested + 1);
            return Ok(Status::Fixpoint);
        }
        domains.set(self.rested, 0);
        self.load(domains);
        let (limit, origin) = (domains.max(self.capacity), self.loads[0].window.first_start);
        let loads = self.loads.iter().zip(0..).filter(|(load, _)| load.height > 0);
        self.by_last_end.clear();
        self.by_last_end.extend(loads.map(|(load, leaf)| (load.window.last_end(), leaf)));
        self.by_last_end.sort_unstable_by_key(|&(end, _)| end);
        self.tree.clear(self.loads.len(), 0);
        for &(end, leaf) in &self.by_last_end {
            // Later spans are too large to count, and are left to time-tabling.
            let available = end.checked_sub(origin).and_then(|span| span.checked_mul(limit));
            let Some(available) = available.filter(|&energy| energy <= IntVar::MAX) else { break };
            let Load { window, height, .. } = self.loads[leaf as usize];
            self.tree.insert(leaf as usize, (window.first_start - origin) * limit, window.length * height);
            if self.tree.end() > available {
                domains.note(end as u64);
                return Err(Conflict);
            }
        }
        Ok(Status::Fixpoint)
    }

    /// The note has the end of an overloaded span.
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        self.load(dead_end);
        let (end, limit) = (dead_end.note() as i64, dead_end.max(self.capacity));
        let due = self.loads.iter().rev().filter(|load| load.height > 0 && load.window.last_end() <= end);
        let mut energy = 0;
        let Some(last) = due.clone().position(|load| {
            energy += load.window.length * load.height;
            energy > (end - load.window.first_start) * limit
        }) else {
            return dead_end.blame_all();
        };
        let first_start = end - (energy - 1) / limit;
        dead_end.blame(self.capacity.at_most(limit));
        for &Load { window, height, place } in due.take(last + 1) {
            let inside = Window { first_start, last_start: end - window.length, ..window };
            self.users[place].blame(dead_end, inside, height);
        }
    }
}
