//! Time-tabling: no task runs where the profile leaves it no room.

use std::cmp::Reverse;
use std::sync::Arc;

use super::profile::{Profile, Step};
use super::users::{Load, User, watch_users};
use crate::constraints::scheduling::task::{Standing, Window};
use crate::constraints::toolkit::Snapshot;
use crate::{Conflict, DeadEnd, Domains, IntVar, Priority, Propagator, Setup, Status};

#[derive(Clone)]
pub(super) struct Timetable {
    users: Arc<[User]>,
    capacity: IntVar,
    loads: Vec<Load>,
    profile: Profile,
}

/// Whether the others that make up `step` leave no room for `load`.
#[inline]
fn blocks(step: &Step, load: &Load, limit: i64) -> bool {
    step.height > limit - load.height && !load.covers(step.begin, step.end - 1)
}

impl Timetable {
    pub fn new(users: Arc<[User]>, capacity: IntVar) -> Self {
        Self { users, capacity, loads: Vec::new(), profile: Profile::default() }
    }

    fn load(&mut self, snapshot: &impl Snapshot) {
        self.loads.clear();
        self.loads.extend(self.users.iter().map(|user| user.load(snapshot)));
    }

    /// The steps that push a task along from its first start, each with the start that it rules out.
    #[inline]
    fn obstacles(&self, load: Load, limit: i64) -> impl Iterator<Item = (i64, &Step)> {
        let Window { first_start: mut start, last_start, length } = load.window;
        let mut steps = self.profile.after(start).iter();
        std::iter::from_fn(move || {
            let mut near =
                steps.by_ref().take_while(|step| start <= last_start && step.begin < start + length);
            let step = near.find(|step| blocks(step, &load, limit))?;
            Some((std::mem::replace(&mut start, step.end), step))
        })
    }

    /// Moves a task off the steps that leave it no room. Each push has its own short explanation.
    #[inline]
    fn push(&self, domains: &mut Domains, start: IntVar, load: Load, limit: i64) -> Result<(), Conflict> {
        let mut ends = self.obstacles(load, limit).map(|(_, step)| step.end);
        if domains.is_learning() {
            ends.try_for_each(|end| domains.set_min(start, end).map(drop))?;
        } else if let Some(end) = ends.last() {
            domains.set_min(start, end)?;
        }
        let (mut end, length) = (load.window.last_end(), load.window.length);
        for step in self.profile.before(end).iter().rev() {
            if step.end <= end - length {
                break;
            } else if blocks(step, &load, limit) && step.begin < end {
                domains.set_max(start, step.begin - length)?;
                end = domains.max(start) + length;
            }
        }
        Ok(())
    }

    #[inline]
    fn fit(&self, domains: &mut Domains, user: &User, load: Load, limit: i64) -> Result<(), Conflict> {
        let (task, window, is_present) = (&user.task, load.window, load.standing == Standing::Present);
        if !is_present {
            if self.obstacles(load, limit).any(|(_, step)| step.end > window.last_start) {
                return task.rule_out(domains).map(drop);
            }
        } else if window.first_start < window.last_start {
            self.push(domains, task.start, load, limit)?;
        }
        if domains.max(task.duration) > window.length
            && (is_present || task.hinges_on(task.duration))
            && let Some(step) =
                self.profile.after(window.last_start).iter().find(|step| blocks(step, &load, limit))
        {
            let room = step.begin.max(window.last_start).saturating_sub(window.first_start);
            domains.set_max(task.duration, room)?;
        }
        Ok(())
    }

    /// The most that the other tasks surely demand while this one runs, wherever it starts.
    fn height_under(&self, load: Load) -> i64 {
        let (begin, end) = (load.window.last_start, load.window.first_end());
        let shared = self.profile.after(begin).iter().take_while(|step| step.begin.max(begin) < end);
        shared.map(|step| step.height - load.sure_height()).max().unwrap_or(0)
    }

    /// Blames the fewest tasks that surely run from `first` to `last` and, with `extra` more,
    /// exceed the capacity. False if they do not.
    fn blame_crowd(&self, dead_end: &mut DeadEnd<'_>, first: i64, last: i64, extra: i64) -> bool {
        let mut crowd: Vec<usize> =
            (0..self.loads.len()).filter(|&place| self.loads[place].covers(first, last)).collect();
        crowd.sort_by_key(|&place| Reverse(self.loads[place].height));
        let (limit, mut total) = (dead_end.max(self.capacity), extra);
        let Some(final_one) = crowd.iter().position(|&place| {
            total += self.loads[place].height;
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
        let Load { window: Window { length, .. }, height, .. } = self.loads[place];
        let window = Window { first_start: ends_after + 1 - length, last_start, length };
        self.users[place].blame(dead_end, window, height);
    }

    /// Blames the steps that together leave a task no start. False if they leave it one.
    fn blame_obstacles(&self, dead_end: &mut DeadEnd<'_>, place: usize, limit: i64) -> bool {
        let load @ Load { window, height, .. } = self.loads[place];
        let is_shut_out = load.standing == Standing::Present
            && self.obstacles(load, limit).any(|(_, step)| step.end > window.last_start);
        is_shut_out && {
            self.users[place].blame(dead_end, window, height);
            self.obstacles(load, limit).all(|(start, step)| {
                let first = (start + window.length).min(step.end) - 1;
                self.blame_crowd(dead_end, first, window.last_start.clamp(first, step.end - 1), height)
            })
        }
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
        let peak = self.profile.build(&self.loads, limit).map_err(|_| Conflict)?;
        domains.set_min(self.capacity, peak)?;
        for (place, (user, &load)) in self.users.iter().zip(&self.loads).enumerate() {
            // A task that is wholly in the profile has been checked with it.
            let is_in_profile = || {
                load.sure_height() > 0
                    && [user.task.start, user.task.duration, user.demand]
                        .iter()
                        .all(|&var| domains.is_fixed(var))
            };
            if load.standing == Standing::Absent || is_in_profile() {
                continue;
            }
            domains.note(place as u64);
            if load.height > limit {
                user.task.rule_out(domains)?;
                continue;
            }
            domains.set_min(self.capacity, load.sure_height())?;
            if domains.max(user.demand) > load.height.max(limit - peak)
                && (load.standing == Standing::Present || user.task.hinges_on(user.demand))
            {
                domains.set_max(user.demand, limit - self.height_under(load))?;
            }
            if load.height > limit - peak {
                self.fit(domains, user, load, limit)?;
            }
        }
        Ok(Status::Unfinished)
    }

    /// The task in the note is too high, or must touch a span that is too full; or else some
    /// point of time is overloaded (Schutt, Feydy, Stuckey and Wallace, 2011).
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        self.load(dead_end);
        let (place, limit) = (dead_end.note() as usize, dead_end.max(self.capacity));
        let (user, load) = (self.users[place], self.loads[place]);
        let (first, last, height) = (load.window.first_end() - 1, load.window.last_start, load.sure_height());
        if height > limit.max(0) {
            let too_high = user.lowest.max(limit + 1);
            user.task.lasts(1).chain(user.demands(too_high)).for_each(|atom| dead_end.blame(atom));
            return dead_end.blame(self.capacity.at_most(too_high - 1));
        } else if height > 0 && first < last && self.blame_crowd(dead_end, first, last, height) {
            return self.blame_user(dead_end, place, first, last);
        }
        let is_explained = match self.profile.build(&self.loads, limit) {
            Err(time) => self.blame_crowd(dead_end, time, time, 0),
            Ok(_) => self.blame_obstacles(dead_end, place, limit),
        };
        if !is_explained {
            dead_end.blame_all();
        }
    }
}
