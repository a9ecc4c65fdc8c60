//! Time-table edge finding (Vilím, 2011; Schutt, Feydy and Stuckey, 2013): a task keeps out of a span
//! of time as far as the profile and the work that must be done there leave it no energy.

use std::sync::Arc;

use super::profile::Profile;
use super::users::{Load, User, watch_users};
use crate::constraints::scheduling::task::Window;
use crate::{Atom, Conflict, Domains, IntVar, Priority, Propagator, Setup, Status};

/// A task that is present and not yet placed, as one direction of time shows it.
#[derive(Clone, Copy)]
struct Loose {
    window: Window,
    height: i64,
    place: usize,
    /// The energy of the profile up to its first start, and up to its last end.
    spent: [i64; 2],
}

/// That a task has no more than `overlap` of its length between two times.
#[derive(Clone, Copy)]
struct Finding {
    begin: i64,
    end: i64,
    overlap: i64,
}

#[derive(Clone)]
pub(super) struct Edges {
    users: Arc<[User]>,
    capacity: IntVar,
    loads: Vec<Load>,
    profile: Profile,
    /// The energy of the profile up to each step.
    spent: Vec<i64>,
    /// By first start.
    loose: Vec<Loose>,
    /// Each last end, with the energy of the profile up to it.
    ends: Vec<(i64, i64)>,
    findings: Vec<Option<Finding>>,
}

impl Edges {
    /// The capacity times the horizon must fit a variable.
    pub fn new(users: Arc<[User]>, capacity: IntVar) -> Self {
        let (loads, profile, spent, loose, ends, findings) = Default::default();
        Self { users, capacity, loads, profile, spent, loose, ends, findings }
    }

    /// False if time-tabling has yet to fail.
    fn load(&mut self, domains: &Domains, limit: i64) -> bool {
        self.loads.clear();
        self.loads.extend(self.users.iter().map(|user| user.load(domains)));
        if self.loads.iter().any(|load| load.sure_height() > limit)
            || self.profile.build(&self.loads, limit).is_err()
        {
            return false;
        }
        self.spent.clear();
        self.spent.extend(self.profile.steps.iter().scan(0, |total, step| {
            Some(std::mem::replace(total, *total + step.height * (step.end - step.begin)))
        }));
        let spent_by = |time: i64| match self.profile.before(time) {
            [earlier @ .., step] => {
                self.spent[earlier.len()] + step.height * (step.end.min(time) - step.begin)
            }
            [] => 0,
        };
        self.loose.clear();
        for (place, load) in self.loads.iter().enumerate() {
            let (window, height) = (load.window, load.sure_height());
            if height > 0 && window.first_start < window.last_start {
                let spent = [window.first_start, window.last_end()].map(spent_by);
                self.loose.push(Loose { window, height, place, spent });
            }
        }
        true
    }

    /// Fills the findings. The error is a span that is overloaded.
    fn scan(&mut self, limit: i64) -> Result<(), (i64, i64)> {
        self.loose.sort_unstable_by_key(|task| (task.window.first_start, task.place));
        self.ends.clear();
        self.ends.extend(self.loose.iter().map(|task| (task.window.last_end(), task.spent[1])));
        self.ends.sort_unstable();
        self.ends.dedup();
        self.findings.clear();
        self.findings.resize(self.loose.len(), None);
        for &(end, spent) in &self.ends {
            let count = self.loose.partition_point(|task| task.window.first_start < end);
            // The work beyond the profile, and the task that adds most to it by starting early.
            let (mut work, mut most, mut greediest) = (0, 0, 0);
            for (at, &Loose { window, height, spent: [before, _], .. }) in
                self.loose[..count].iter().enumerate().rev()
            {
                let (begin, early_end) = (window.first_start, window.first_end().min(end));
                let late = (end - window.last_start).clamp(0, window.length);
                work += height * (late - (early_end - window.last_start).max(0));
                let extra = height * (early_end - begin - late);
                if extra > most {
                    (most, greediest) = (extra, at);
                }
                let spare = limit * (end - begin) - work - (spent - before);
                if spare < 0 {
                    return Err((begin, end));
                } else if spare < most {
                    let Loose { window, height, .. } = self.loose[greediest];
                    let overlap = (end - window.last_start).clamp(0, window.length) + spare / height;
                    let known = &mut self.findings[greediest];
                    if known.is_none_or(|known| known.end - known.overlap < end - overlap) {
                        *known = Some(Finding { begin, end, overlap });
                    }
                }
            }
        }
        Ok(())
    }

    /// Lists enough of the work that the tasks other than `except` must do from `begin` to `end`
    /// for it to exceed the capacity with `extra` more.
    fn list_work(
        &self,
        (begin, end): (i64, i64),
        limit: i64,
        except: Option<usize>,
        extra: i64,
        reason: &mut Vec<Atom>,
    ) {
        let overlap = |window: Window| {
            (end - begin)
                .min(window.length)
                .min(window.first_end() - begin)
                .min(end - window.last_start)
                .max(0)
        };
        let others =
            self.loads.iter().zip(&*self.users).enumerate().filter(|&(place, _)| Some(place) != except);
        let others = others.map(|(_, (load, user))| (load, user, load.sure_height(), overlap(load.window)));
        let work: i128 = others.clone().map(|(.., height, overlap)| i128::from(height * overlap)).sum();
        let mut slack = work + i128::from(extra - limit * (end - begin) - 1);
        reason.push(self.capacity.at_most(limit));
        for (load, user, height, overlap) in others.filter(|&(.., height, overlap)| height * overlap > 0) {
            if slack >= (height * overlap).into() {
                slack -= i128::from(height * overlap);
            } else {
                let length = load.window.length;
                let window =
                    Window { first_start: begin + overlap - length, last_start: end - overlap, length };
                reason.extend(user.task.lies_in(window).chain(user.demands(height)));
            }
        }
    }

    fn narrow(&mut self, domains: &mut Domains, limit: i64, is_mirrored: bool) -> Result<(), Conflict> {
        let span = |begin: i64, end: i64| if is_mirrored { (-end, -begin) } else { (begin, end) };
        if let Err((begin, end)) = self.scan(limit) {
            domains.because(|_, reason| self.list_work(span(begin, end), limit, None, 0, reason));
            return Err(Conflict);
        }
        for (&Loose { window, height, place, .. }, finding) in self.loose.iter().zip(&self.findings) {
            let Some(Finding { begin, end, overlap }) = *finding else { continue };
            let user = &self.users[place];
            let start = if is_mirrored { -user.task.start - window.length } else { user.task.start };
            domains.because(|_, reason| {
                self.list_work(span(begin, end), limit, Some(place), height * (overlap + 1), reason);
                reason.push(start.at_least(begin + overlap + 1 - window.length));
                reason.extend(user.task.lasts(window.length).chain(user.demands(height)));
            });
            domains.set_min(start, end - overlap)?;
        }
        Ok(())
    }
}

impl Propagator for Edges {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        if !setup.inference().cascades() {
            return setup.replace_with::<Self>([]);
        }
        setup.name("Cumulative (edge finding)");
        setup.priority(Priority::CUBIC);
        watch_users(setup, &self.users, self.capacity);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let limit = domains.max(self.capacity);
        if self.load(domains, limit) {
            self.narrow(domains, limit, false)?;
            for task in &mut self.loose {
                (task.window, task.spent) = (task.window.mirrored(), [-task.spent[1], -task.spent[0]]);
            }
            self.narrow(domains, limit, true)?;
        }
        Ok(Status::Unfinished)
    }
}
