use super::Task;
use crate::constraints::toolkit::{blame_exceeds, flag, is_assumed};
use crate::{Conflict, DeadEnd, Domains, Event, Propagator, Setup, Status};

/// Orders two tasks once only one order is left. Unlike the rules on sets of tasks, it shortens
/// durations and knows where empty tasks may lie.
#[derive(Clone)]
pub(super) struct Pairs {
    tasks: Vec<Task>,
    /// The duration from which a task is in the way of others.
    solid: i64,
}

impl Pairs {
    pub fn new(tasks: Vec<Task>, strict: bool) -> Self {
        Self { tasks, solid: i64::from(!strict) }
    }

    /// Puts `first` before `second`, if the other order is impossible.
    #[inline]
    fn order(&self, domains: &mut Domains, first: usize, second: usize) -> Result<(), Conflict> {
        let (a, b) = (self.tasks[first], self.tasks[second]);
        let (early, late) = (a.window(domains), b.window(domains));
        if late.first_end() <= early.last_start {
            return Ok(());
        }
        domains.note((first as u64) << 32 | second as u64);
        let room = late.last_start - early.first_start;
        if late.length >= self.solid {
            domains.set_max(a.duration, room.max(self.solid - 1))?;
        } else if early.length > room.max(0) {
            domains.set_max(b.duration, 0)?;
        }
        if early.length.min(late.length) >= self.solid {
            domains.set_min(b.start, early.first_end())?;
            domains.set_max(a.start, late.last_start - early.length)?;
        }
        Ok(())
    }
}

impl Propagator for Pairs {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.name("Disjunctive (pairs)");
        for (place, task) in self.tasks.iter().enumerate() {
            setup.watch_flagged(task.start, Event::Bounds, flag(place));
            setup.watch_flagged(task.duration, Event::Min, flag(place));
        }
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let flags = domains.flags();
        for changed in (0..self.tasks.len()).filter(|&place| flags & flag(place) != 0) {
            for other in (0..self.tasks.len()).filter(|&other| other < changed || flags & flag(other) == 0) {
                self.order(domains, changed, other)?;
                self.order(domains, other, changed)?;
            }
        }
        Ok(Status::Unfinished)
    }

    /// Neither of the two tasks in the note can end before the other starts.
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let [a, b] = [dead_end.note() >> 32, dead_end.note()].map(|place| self.tasks[place as u32 as usize]);
        for (task, other) in [(a, b), (b, a)] {
            let mut length = dead_end.min(task.duration);
            if dead_end.min(task.start) + length <= dead_end.max(other.start) || length < self.solid {
                return dead_end.blame_all();
            } else if !is_assumed(dead_end, task.duration) && dead_end.max(task.duration) > length {
                length = (dead_end.max(other.start) - dead_end.min(task.start) + 1).max(self.solid);
            }
            dead_end.blame(task.duration.at_least(length));
            blame_exceeds(dead_end, task.start, length, other.start);
        }
    }
}
