//! Time-tabling: a task whose last start is before its first end surely runs between the two.

use std::cmp::Reverse;

use super::{Task, Window};
use crate::constraints::toolkit::Snapshot;
use crate::{Conflict, DeadEnd, Domains, Event, IntVar, Priority, Propagator, Setup, Status};

/// A span of time over which the same tasks surely run, with what they demand.
#[derive(Clone, Copy)]
struct Step {
    begin: i64,
    end: i64,
    height: i64,
}

#[derive(Clone)]
pub(super) struct Timetable {
    /// Each task with its demand.
    users: Vec<(Task, IntVar)>,
    capacity: IntVar,
    /// Each task's window and least demand.
    loads: Vec<(Window, i64)>,
    events: Vec<(i64, i64)>,
    profile: Vec<Step>,
}

impl Timetable {
    pub fn new(users: Vec<(Task, IntVar)>, capacity: IntVar) -> Self {
        Self { users, capacity, loads: Vec::new(), events: Vec::new(), profile: Vec::new() }
    }

    fn load(&mut self, snapshot: &impl Snapshot) {
        self.loads.clear();
        self.loads
            .extend(self.users.iter().map(|&(task, demand)| (task.window(snapshot), snapshot.min(demand))));
    }

    /// Builds the profile and returns its peak, or else a time at which it is above `limit`.
    fn build_profile(&mut self, limit: i64) -> Result<i64, i64> {
        self.events.clear();
        for &(window, height) in &self.loads {
            if height > 0 && window.last_start < window.first_end() {
                self.events.extend([(window.last_start, height), (window.first_end(), -height)]);
            }
        }
        self.events.sort_unstable();
        self.profile.clear();
        let (mut height, mut peak) = (0, 0);
        for (at, pair) in self.events.windows(2).enumerate() {
            let ((begin, change), (end, _)) = (pair[0], pair[1]);
            height += change;
            if height > limit {
                let fall = self.events[at..].iter().find(|event| event.1 < 0).map_or(end, |event| event.0);
                return Err(begin.midpoint(fall - 1));
            } else if begin < end && height > 0 {
                self.profile.push(Step { begin, end, height });
                peak = peak.max(height);
            }
        }
        Ok(peak)
    }

    /// Moves a task off the steps that leave it no room, and stops it from growing into them.
    #[inline]
    fn fit(&self, domains: &mut Domains, place: usize, limit: i64) -> Result<(), Conflict> {
        let (task, (window, height)) = (self.users[place].0, self.loads[place]);
        let blocks = |step: &&Step| {
            step.height > limit - height
                && (step.end <= window.last_start || step.begin >= window.first_end())
        };
        let from = |time: i64| self.profile[self.profile.partition_point(|step| step.end <= time)..].iter();
        if window.length > 0 && window.first_start < window.last_start {
            let mut start = window.first_start;
            for step in from(start) {
                if step.begin >= start + window.length {
                    break;
                } else if blocks(&step) && step.end > start {
                    domains.set_min(task.start, step.end)?;
                    start = domains.min(task.start);
                }
            }
            let mut end = window.last_end();
            for step in self.profile[..self.profile.partition_point(|step| step.begin < end)].iter().rev() {
                if step.end <= end - window.length {
                    break;
                } else if blocks(&step) && step.begin < end {
                    domains.set_max(task.start, step.begin - window.length)?;
                    end = domains.max(task.start) + window.length;
                }
            }
        }
        if !domains.is_fixed(task.duration)
            && let Some(step) = from(window.last_start).find(blocks)
        {
            domains.set_max(
                task.duration,
                step.begin.max(window.last_start).saturating_sub(window.first_start),
            )?;
        }
        Ok(())
    }

    /// The most that the other tasks surely demand while this one surely runs.
    fn height_under(&self, place: usize) -> i64 {
        let (window, height) = self.loads[place];
        let shared = |step: &&Step| step.begin.max(window.last_start) < step.end.min(window.first_end());
        self.profile.iter().filter(shared).map(|step| step.height - height).max().unwrap_or(0)
    }

    /// Blames the fewest tasks that surely run from `first` to `last` and, with `extra` more,
    /// exceed the capacity. False if they do not.
    fn blame_crowd(&self, dead_end: &mut DeadEnd<'_>, first: i64, last: i64, extra: i64) -> bool {
        let covers = |&(window, _): &(Window, i64)| window.last_start <= first && window.first_end() > last;
        let mut crowd: Vec<usize> =
            (0..self.loads.len()).filter(|&place| covers(&self.loads[place])).collect();
        crowd.sort_by_key(|&place| Reverse(self.loads[place].1));
        let (limit, mut total) = (dead_end.max(self.capacity), extra);
        let Some(final_one) = crowd.iter().position(|&place| {
            total += self.loads[place].1;
            total > limit
        }) else {
            return false;
        };
        dead_end.blame(self.capacity.at_most(total - 1));
        crowd[..=final_one].iter().for_each(|&place| self.blame_user(dead_end, place, last, first));
        true
    }

    /// Blames that a task ends after one time and starts by another.
    fn blame_user(&self, dead_end: &mut DeadEnd<'_>, place: usize, ends_after: i64, last_start: i64) {
        let ((task, demand), (Window { length, .. }, height)) = (self.users[place], self.loads[place]);
        task.blame(dead_end, Window { first_start: ends_after + 1 - length, last_start, length });
        dead_end.blame(demand.at_least(height));
    }
}

impl Propagator for Timetable {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.name("Cumulative (time-table)");
        setup.priority(Priority::new(24));
        watch_users(setup, &self.users, self.capacity);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        self.load(domains);
        let limit = domains.max(self.capacity);
        let peak = self.build_profile(limit).map_err(|_| Conflict)?;
        domains.set_min(self.capacity, peak)?;
        for (place, (&(task, demand), &(window, height))) in self.users.iter().zip(&self.loads).enumerate() {
            domains.note(place as u64);
            if window.length > 0 {
                domains.set_min(self.capacity, height)?;
                if domains.max(demand) > height.max(limit - peak) {
                    domains.set_max(demand, limit - self.height_under(place))?;
                }
            }
            if height > limit {
                domains.set_max(task.duration, 0)?;
            } else if height > limit - peak {
                self.fit(domains, place, limit)?;
            }
        }
        Ok(Status::Unfinished)
    }

    /// The task in the note is too high, or must touch a span that is too full; or else some
    /// point of time is overloaded (Schutt, Feydy, Stuckey and Wallace, 2011).
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        self.load(dead_end);
        let (place, limit) = (dead_end.note() as usize, dead_end.max(self.capacity));
        let ((task, demand), (window, height)) = (self.users[place], self.loads[place]);
        let (first, last) = (window.first_end() - 1, window.last_start);
        if window.length > 0 && height > limit {
            dead_end.blame(task.duration.at_least(1));
            dead_end.blame(demand.at_least(limit + 1));
            dead_end.blame(self.capacity.at_most(limit));
        } else if window.length > 0 && first < last && self.blame_crowd(dead_end, first, last, height) {
            self.blame_user(dead_end, place, first, last);
        } else if !self.build_profile(limit).is_err_and(|time| self.blame_crowd(dead_end, time, time, 0)) {
            dead_end.blame_all();
        }
    }
}

/// Watches what can make a resource fuller.
pub(super) fn watch_users(setup: &mut Setup<'_>, users: &[(Task, IntVar)], capacity: IntVar) {
    setup.watch(capacity, Event::Max);
    for &(task, demand) in users {
        setup.watch(task.start, Event::Bounds);
        setup.watch(task.duration, Event::Min);
        setup.watch(demand, Event::Min);
    }
}
