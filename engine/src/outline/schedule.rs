//! The tasks of a model, and the order that a solution gives them.

use std::collections::HashMap;

use crate::constraints::{Layout, Machine, Resource};
use crate::domains::Domains;
use crate::model::Entry;
use crate::statement::Values;
use crate::variables::{Atom, IntVar};

/// The most tasks that one is told to precede. More would make a crowded resource quadratic.
const MOST_FOLLOWERS: usize = 16;

/// Whatever starts at one variable.
pub(crate) struct Task {
    pub start: IntVar,
    /// On its first resource.
    pub duration: IntVar,
    pub demand: Option<IntVar>,
    /// What else is chosen with it: durations, demands, presences, and a rectangle's other side.
    pub choices: Vec<u32>,
    /// Each of its bookings, as a resource and a place in it.
    bookings: Vec<(usize, usize)>,
}

/// A task on one resource.
struct Booking {
    task: u32,
    start: IntVar,
    duration: IntVar,
    presence: Option<Atom>,
    demand: Option<IntVar>,
    /// For a rectangle, where it starts across. Its demand is then its width.
    across: Option<IntVar>,
}

#[derive(Default)]
pub(crate) struct Schedule {
    pub tasks: Vec<Task>,
    resources: Vec<Vec<Booking>>,
    /// By the index of its start.
    places: HashMap<usize, u32>,
}

impl Schedule {
    pub(super) fn new(entries: &[Entry], root: &Domains) -> Self {
        let mut schedule = Self::default();
        for claim in entries.iter().filter(|entry| entry.conditions.is_empty()).map(|entry| &entry.claim) {
            if let Some(Machine { starts, durations, presences, .. }) = claim.downcast() {
                schedule.add([starts, durations], presences.as_deref(), None, None);
            } else if let Some(Resource { starts, durations, demands, presences, .. }) = claim.downcast() {
                schedule.add([starts, durations], presences.as_deref(), Some(demands), None);
            } else if let Some(Layout { xs, ys, widths, heights, presences, .. }) = claim.downcast() {
                // The longer side plays the part of time.
                let room = |vars: &[IntVar]| vars.iter().map(|&var| root.size(var)).max();
                let (along, across) = ([&xs[..], widths], [&ys[..], heights]);
                let (along, across) = if room(xs) >= room(ys) { (along, across) } else { (across, along) };
                schedule.add(along, presences.as_deref(), Some(across[1]), Some(across[0]));
            }
        }
        schedule
    }

    fn add(
        &mut self,
        [starts, durations]: [&[IntVar]; 2],
        presences: Option<&[Atom]>,
        demands: Option<&[IntVar]>,
        across: Option<&[IntVar]>,
    ) {
        let book = |(place, (&start, &duration)): (usize, (&IntVar, &IntVar))| {
            let task = *self.places.entry(start.index()).or_insert(self.tasks.len() as u32);
            let presence = presences.map(|presences| presences[place]);
            let (demand, across) = (demands.map(|vars| vars[place]), across.map(|vars| vars[place]));
            if task as usize == self.tasks.len() {
                self.tasks.push(Task { start, duration, demand, choices: Vec::new(), bookings: Vec::new() });
            }
            let choices = [Some(duration), presence.map(Atom::var), demand, across].into_iter().flatten();
            self.tasks[task as usize].choices.extend(choices.map(|var| var.index() as u32));
            self.tasks[task as usize].bookings.push((self.resources.len(), place));
            Booking { task, start, duration, presence, demand, across }
        };
        let bookings = starts.iter().zip(durations).enumerate().map(book).collect();
        self.resources.push(bookings);
    }

    pub fn task_starting_at(&self, var: IntVar) -> Option<&Task> {
        self.places.get(&var.index()).map(|&task| &self.tasks[task as usize])
    }

    /// For each resource that the task may or may not use: the atom that it does, and when it would
    /// end there, in the first gap between what is fixed. It adds what it reads to `work`.
    pub fn open_modes(&self, task: &Task, domains: &Domains, work: &mut u64) -> Vec<(Atom, i64)> {
        let mode = |&(resource, place): &(usize, usize)| {
            let (bookings, own) = (&self.resources[resource], &self.resources[resource][place]);
            let atom = own
                .conditions()
                .find(|&atom| !domains.is_true(atom))
                .filter(|&atom| !domains.is_false(atom))?;
            let is_fixed = |other: &&Booking| {
                domains.is_fixed(other.start) && other.conditions().all(|atom| domains.is_true(atom))
            };
            let taken = bookings
                .iter()
                .filter(is_fixed)
                .map(|other| (domains.min(other.start), domains.min(other.duration)));
            let (mut taken, length) = (Vec::from_iter(taken), domains.min(own.duration));
            taken.sort_unstable();
            *work += bookings.len() as u64;
            let dodge = |start: i64, (from, span): (i64, i64)| {
                if from < start.saturating_add(length) { start.max(from + span) } else { start }
            };
            Some((atom, taken.into_iter().fold(domains.min(own.start), dodge).saturating_add(length)))
        };
        task.bookings.iter().filter_map(mode).collect()
    }

    /// Pairs of an end and a start, which hold the `kept` tasks of each resource in the order that
    /// they have in `values`.
    pub fn order(&self, values: Values<'_>, kept: impl Fn(u32) -> bool) -> Vec<(IntVar, IntVar)> {
        let mut pairs = Vec::new();
        for bookings in &self.resources {
            let mut running: Vec<_> =
                bookings.iter().filter(|booking| kept(booking.task) && booking.runs(values)).collect();
            running.sort_by_key(|booking| values.of(booking.start));
            for earlier in &running {
                let end = earlier.start + values.of(earlier.duration);
                let later =
                    &running[running.partition_point(|other| values.of(other.start) < values.of(end))..];
                let (mut first_end, mut followers) = (i64::MAX, 0);
                for other in later.iter().filter(|other| earlier.meets(other, values)) {
                    // What follows a follower follows this too.
                    if followers == MOST_FOLLOWERS
                        || values.of(other.start) >= first_end && earlier.across.is_none()
                    {
                        break;
                    }
                    first_end = first_end.min(values.of(other.start) + values.of(other.duration));
                    followers += 1;
                    pairs.push((end, other.start));
                }
            }
        }
        pairs
    }
}

impl Booking {
    /// What it takes for the task to use the resource.
    fn conditions(&self) -> impl Iterator<Item = Atom> {
        self.presence.into_iter().chain(self.demand.map(|demand| demand.at_least(1)))
    }

    fn runs(&self, values: Values<'_>) -> bool {
        self.conditions().all(|atom| values.is(atom)) && values.of(self.duration) > 0
    }

    /// Whether they would be in each other's way at one time.
    fn meets(&self, other: &Self, values: Values<'_>) -> bool {
        let span = |this: &Self| {
            let (from, width) = (values.of(this.across?), values.of(this.demand?));
            Some(from..from + width)
        };
        span(self).zip(span(other)).is_none_or(|(own, other)| own.start < other.end && other.start < own.end)
    }
}
