use super::Setups;
use crate::constraints::scheduling::task::{Standing, Task, Window};
use crate::constraints::toolkit::{blame_exceeds, flag, is_assumed};
use crate::{Conflict, DeadEnd, Domains, Event, IntVar, Propagator, Setup, Status};

/// Orders two tasks once only one order is left. Unlike the rules on sets of tasks, it shortens
/// durations, and knows of empty tasks and of each set-up time.
#[derive(Clone)]
pub(super) struct Pairs {
    tasks: Vec<Task>,
    setups: Setups,
    /// The tasks that are not absent, as a run found them: present ones, and undecided ones.
    seen: [Vec<(usize, Window)>; 2],
}

impl Pairs {
    pub fn new(tasks: Vec<Task>, setups: Setups) -> Self {
        Self { tasks, setups, seen: Default::default() }
    }

    #[inline]
    fn is_surely_before(
        &self,
        domains: &Domains,
        (first, early): (usize, Window),
        (second, late): (usize, Window),
    ) -> bool {
        let longest = domains.max(self.tasks[first].duration);
        early.last_start + longest <= late.first_start - self.setups.between(first, second)
    }

    /// Puts `first` before `second`, if the other order is impossible.
    #[inline]
    fn order(&self, domains: &mut Domains, first: usize, second: usize) -> Result<(), Conflict> {
        use Standing::{Present, Undecided};
        let (a, b) = (&self.tasks[first], &self.tasks[second]);
        let (early, late) = (a.window(domains), b.window(domains));
        if late.first_end() <= early.last_start - self.setups.between(second, first) {
            return Ok(());
        }
        domains.note((first as u64) << 32 | second as u64);
        let gap = self.setups.between(first, second);
        let room = (late.last_start - gap).saturating_sub(early.first_start);
        match (a.standing(domains), b.standing(domains)) {
            (Present, Present) => {
                domains.set_min(b.start, early.first_end().saturating_add(gap))?;
                domains.set_max(a.start, late.last_start - gap - early.length)?;
                domains.set_max(a.duration, room)
            }
            (Undecided, Present) if early.length > room => a.rule_out(domains),
            (Present, Undecided) if early.length > room => b.rule_out(domains),
            (Undecided, Present) if a.hinges_on(a.duration) => domains.set_max(a.duration, room),
            _ => Ok(false),
        }
        .map(drop)
    }
}

impl Propagator for Pairs {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.name("Disjunctive (pairs)");
        for (place, task) in self.tasks.iter().enumerate() {
            setup.watch_flagged(task.start, Event::Bounds, flag(place));
            setup.watch_flagged(task.duration, Event::Min, flag(place));
            if let Some(presence) = task.presence.filter(|_| !task.hinges_on(task.duration)) {
                setup.watch_flagged(presence.var(), Event::Domain, flag(place));
            }
        }
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let flags = domains.flags();
        self.seen.iter_mut().for_each(Vec::clear);
        for (place, task) in self.tasks.iter().enumerate() {
            if let standing @ (Standing::Present | Standing::Undecided) = task.standing(domains) {
                self.seen[usize::from(standing == Standing::Undecided)].push((place, task.window(domains)));
            }
        }
        // Nothing follows for two tasks of which neither is present.
        for (rank, &(own, window)) in self.seen[0].iter().enumerate() {
            for &(other, beside) in self.seen[0][..rank].iter().chain(&self.seen[1]) {
                if flags & (flag(own) | flag(other)) == 0 {
                    continue;
                }
                for (first, early, second, late) in
                    [(own, window, other, beside), (other, beside, own, window)]
                {
                    let is_only_order =
                        late.first_end() > early.last_start - self.setups.between(second, first);
                    if is_only_order && !self.is_surely_before(domains, (first, early), (second, late)) {
                        self.order(domains, first, second)?;
                    }
                }
            }
        }
        Ok(Status::Unfinished)
    }

    /// Neither of the two tasks in the note can end before the other starts.
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let [a, b] = [dead_end.note() >> 32, dead_end.note()].map(|place| place as u32 as usize);
        for (first, second) in [(a, b), (b, a)] {
            let (task, other, gap) =
                (self.tasks[first], self.tasks[second], self.setups.between(first, second));
            let mut length = task.window(dead_end).length;
            let too_much = dead_end.max(other.start) - dead_end.min(task.start) + 1;
            if length + gap < too_much || task.standing(dead_end) != Standing::Present {
                return dead_end.blame_all();
            } else if !is_assumed(dead_end, task.duration) && dead_end.max(task.duration) > length {
                length = too_much.saturating_sub(gap).max(task.shortest);
            }
            task.lasts(length).for_each(|atom| dead_end.blame(atom));
            // A longer reach than any value could overflow.
            let reach = (length + gap).min(too_much.max(IntVar::MAX));
            blame_exceeds(dead_end, task.start, reach, other.start);
        }
    }
}
