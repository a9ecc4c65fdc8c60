//! One side of a reservoir. The level is lowest if what fills it comes late and what drains it early.

use crate::constraints::scheduling::task::Standing;
use crate::constraints::toolkit::Snapshot;
use crate::{Atom, Conflict, DeadEnd, Domains, Event, IntVar, Priority, Propagator, Setup, Status};

#[derive(Clone, Copy)]
pub(super) struct Delivery {
    pub time: IntVar,
    /// A negative one drains.
    pub amount: IntVar,
    pub presence: Option<Atom>,
    /// The declared minimum of the amount.
    pub least: i64,
}

impl Delivery {
    /// The time from which it counts in the lowest level, and for how much.
    #[inline]
    fn effect(&self, snapshot: &impl Snapshot) -> Option<(i64, i64)> {
        let amount = snapshot.min(self.amount);
        match Standing::of(self.presence, snapshot) {
            Standing::Present if amount > 0 => Some((snapshot.max(self.time), amount)),
            Standing::Present | Standing::Undecided if amount < 0 => Some((snapshot.min(self.time), amount)),
            _ => None,
        }
    }
}

/// The lowest level from one time until the next step, and the highest of those from here on.
#[derive(Clone, Copy)]
struct Step {
    begin: i64,
    level: i128,
    peak: i128,
}

/// A level that starts at 0 never exceeds a limit, which is not negative.
#[derive(Clone)]
pub(super) struct Ceiling {
    deliveries: Vec<Delivery>,
    limit: i128,
    /// Per delivery, the time and amount that it has in the steps.
    effects: Vec<Option<(i64, i64)>>,
    steps: Vec<Step>,
}

impl Ceiling {
    pub fn new(deliveries: Vec<Delivery>, limit: i128) -> Self {
        Self { deliveries, limit, effects: Vec::new(), steps: Vec::new() }
    }

    fn build_steps(&mut self, snapshot: &impl Snapshot) {
        self.effects.clear();
        self.effects.extend(self.deliveries.iter().map(|delivery| delivery.effect(snapshot)));
        let changes = self.effects.iter().flatten().chain(&[(i64::MIN, 0)]);
        self.steps.clear();
        self.steps.extend(changes.map(|&(begin, amount)| Step { begin, level: amount.into(), peak: 0 }));
        self.steps.sort_unstable_by_key(|step| step.begin);
        self.steps.dedup_by(|next, kept| {
            if next.begin == kept.begin {
                kept.level += next.level;
            } else {
                next.level += kept.level;
            }
            next.begin == kept.begin
        });
        let mut peak = i128::MIN;
        for step in self.steps.iter_mut().rev() {
            peak = peak.max(step.level);
            step.peak = peak;
        }
    }

    /// The place of the step that holds `time`.
    fn step_at(&self, time: i64) -> usize {
        self.steps.partition_point(|step| step.begin <= time) - 1
    }

    fn narrow(&self, domains: &mut Domains, place: usize) -> Result<(), Conflict> {
        let Delivery { time, amount, presence, .. } = self.deliveries[place];
        let (effect, earliest) = (self.effects[place], domains.min(time));
        let (first, last) = (self.step_at(earliest), self.step_at(domains.max(time)));
        let counted = effect.map_or(0, |(_, amount)| i128::from(amount));
        let is_tight = |step: &Step| step.level + counted.abs() > self.limit;
        match effect {
            // It comes after each time at which it would overflow the level.
            Some((latest, 1..)) => {
                if let Some(at) = self.steps[first..self.step_at(latest)].iter().rposition(is_tight) {
                    domains.set_min(time, self.steps[first + at + 1].begin)?;
                }
            }
            // It comes by the first time at which the level cannot do without it.
            Some(_) if self.steps[first].peak - counted > self.limit => {
                presence.map(|atom| domains.enforce(atom)).transpose()?;
                if let Some(step) = self.steps[first..=last].iter().find(|step| is_tight(step)) {
                    domains.set_max(time, step.begin.max(earliest))?;
                }
            }
            _ => {}
        }
        let room = (self.limit - self.steps[last].peak + counted).min(IntVar::MAX.into()) as i64;
        match (Standing::of(presence, domains), presence) {
            (Standing::Present, _) => _ = domains.set_max(amount, room)?,
            (Standing::Undecided, Some(atom)) if domains.min(amount) > room => _ = domains.enforce(!atom)?,
            _ => {}
        }
        Ok(())
    }
}

impl Propagator for Ceiling {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.name("Reservoir");
        setup.priority(Priority::new(24));
        for delivery in &self.deliveries {
            setup.watch(delivery.time, Event::Bounds);
            setup.watch(delivery.amount, Event::Min);
            delivery.presence.into_iter().for_each(|atom| setup.watch_decided(atom));
        }
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        self.build_steps(domains);
        if self.steps[0].peak > self.limit {
            return Err(Conflict);
        }
        for place in 0..self.deliveries.len() {
            // Through a shared variable it may have moved since, and the next run will see to that.
            if self.deliveries[place].effect(domains) == self.effects[place] {
                self.narrow(domains, place)?;
            }
        }
        Ok(Status::Unfinished)
    }

    /// The lowest level is too high at some time. What it has to spare excuses some deliveries.
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        self.build_steps(dead_end);
        let Some(&Step { begin: now, level, .. }) = self.steps.iter().find(|step| step.level > self.limit)
        else {
            return dead_end.blame_all();
        };
        let mut slack = level - self.limit - 1;
        for (delivery, effect) in self.deliveries.iter().zip(&self.effects) {
            let counted = effect.filter(|&(from, _)| from <= now).map_or(0, |(_, amount)| amount);
            let stake = i128::from(counted - delivery.least.min(0));
            if stake <= slack {
                slack -= stake;
                continue;
            }
            let Delivery { time, amount, presence, .. } = *delivery;
            let (enough, late) = (amount.at_least(counted), time.at_least(now + 1));
            if counted > 0 {
                [enough, !late].into_iter().chain(presence).for_each(|atom| dead_end.blame(atom));
            } else {
                let reasons = [enough, late].into_iter().chain(presence.map(|atom| !atom));
                match reasons.filter(|&atom| dead_end.is_true(atom)).min_by_key(|&atom| dead_end.moment(atom))
                {
                    Some(atom) => dead_end.blame(atom),
                    None => return dead_end.blame_all(),
                }
            }
        }
    }
}
