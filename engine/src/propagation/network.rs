//! Domains and propagators together, run to a fixpoint.

use std::sync::Arc;

use super::clauses::{Clauses, Literal};
use super::lists::Lists;
use super::queue::Queue;
use super::watches::Watches;
use super::{Blame, DeadEnd, Halt, Interrupt, Profile, Propagator, Status};
use crate::domains::{Cause, Conflict, Domains, Position};
use crate::variables::Atom;

/// A clause that one search has proved, in a form that any search of the model can use.
pub(crate) type Lemma = smallvec::SmallVec<[Atom; 3]>;

#[derive(Clone)]
pub(super) struct Attached {
    pub propagator: Box<dyn Propagator>,
    /// A rough cost of one run.
    pub work: u32,
    /// With a variable in two places, a propagator cannot know that it reached its fixpoint.
    pub has_repeats: bool,
}

/// What no search changes, and is shared between threads.
#[derive(Clone, Default)]
pub(super) struct Structure {
    pub watches: Watches,
    /// The variables of each propagator that were open when it was attached.
    pub scopes: Lists<u32>,
    /// The propagators of each variable, in order of priority.
    pub users: Lists<u32>,
    /// How many constraints each variable is in beyond its `users`, such as the model's clauses,
    /// as far as the last that is in any.
    pub clause_counts: Vec<u32>,
}

#[derive(Clone)]
pub(crate) struct Network {
    pub domains: Domains,
    pub clauses: Clauses,
    /// The clauses with their nogoods, while those are set aside.
    pub(super) parked: Option<Box<Clauses>>,
    /// The level below which the nogoods do not hold.
    pub(super) root: u32,
    pub(super) propagators: Vec<Attached>,
    pub(super) structure: Arc<Structure>,
    pub(super) queue: Queue,
    /// The sleeping propagators, each with the level at which it was entailed.
    pub(super) entailed: Vec<(u32, u32)>,
    /// Per variable, the conflicts of its propagators and clauses in this search.
    pub conflicts: Vec<u64>,
    pub propagations: u64,
    pub interrupt: Interrupt,
    pub profile: Option<Box<Profile>>,
    /// The root's narrowings and the short nogoods, while another search wants them.
    pub lemmas: Option<Vec<Lemma>>,
}

impl Network {
    pub fn propagator_count(&self) -> u32 {
        self.propagators.len() as u32
    }

    #[inline]
    pub fn scope(&self, id: u32) -> &[u32] {
        self.structure.scopes.get(id as usize)
    }

    #[inline]
    pub fn users(&self, index: usize) -> &[u32] {
        self.structure.users.get(index)
    }

    /// The number of propagators and clauses on a variable.
    #[inline]
    pub fn degree(&self, index: usize) -> u64 {
        let clauses = self.structure.clause_counts.get(index).copied().unwrap_or(0);
        self.users(index).len() as u64 + u64::from(clauses)
    }

    /// Has everything look at the domains afresh. No level is open.
    pub fn wake_all(&mut self) {
        self.clauses.catch_up(&self.domains);
        (0..self.propagator_count()).for_each(|id| self.queue.wake(id, u64::MAX));
    }

    #[inline]
    pub(super) fn wake_watchers(&mut self) {
        self.structure.watches.wake(&mut self.domains, &mut self.queue);
        self.domains.trail_changes();
    }

    /// Runs the clauses and propagators until none has more to do. After a stop, it can go on.
    pub fn propagate(&mut self) -> Result<(), Halt> {
        self.propagate_until(|_| false).map(drop)
    }

    /// Like [`propagate`](Self::propagate), but returns false once a run makes `pause` true.
    #[inline]
    pub fn propagate_until(&mut self, pause: impl Fn(&Domains) -> bool) -> Result<bool, Halt> {
        if self.clauses.is_idle() { self.run_queue::<false>(pause) } else { self.run_queue::<true>(pause) }
    }

    /// Clauses are the cheapest, so they reach their fixpoint before each propagator runs.
    #[inline]
    fn run_queue<const CLAUSES: bool>(&mut self, pause: impl Fn(&Domains) -> bool) -> Result<bool, Halt> {
        if CLAUSES {
            self.clauses.hear(&mut self.domains);
            self.run_clauses()?;
        } else {
            self.wake_watchers();
        }
        while let Some((id, flags)) = self.queue.pop() {
            if let Err(stopped) = self.interrupt.admit(self.propagators[id as usize].work) {
                self.queue.put_back(id);
                return Err(stopped.into());
            }
            let status = self.run(id, flags)?;
            if self.domains.changes().is_empty() {
                self.rest(id, status);
                continue;
            }
            let wakes_itself = status == Status::Unfinished || self.propagators[id as usize].has_repeats;
            if wakes_itself {
                self.queue.release(id);
            }
            // A sole propagator at its fixpoint has nobody to wake.
            if wakes_itself || self.propagators.len() > 1 {
                self.structure.watches.wake(&mut self.domains, &mut self.queue);
            }
            if CLAUSES {
                self.clauses.hear(&mut self.domains);
            }
            self.domains.trail_changes();
            if !wakes_itself {
                self.rest(id, status);
            }
            if CLAUSES && self.clauses.has_news() {
                self.run_clauses()?;
            }
            if pause(&self.domains) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn run_clauses(&mut self) -> Result<(), Halt> {
        let Self { clauses, domains, interrupt, .. } = self;
        let outcome = match self.profile.as_mut().filter(|_| clauses.has_news()) {
            None => clauses.propagate(domains, interrupt),
            Some(profile) => profile.run_clauses(domains, |domains| clauses.propagate(domains, interrupt)),
        };
        self.propagations += std::mem::take(&mut clauses.forced);
        match outcome {
            Ok(()) if self.propagators.is_empty() => domains.trail_changes(),
            Ok(()) => self.wake_watchers(),
            Err(Halt::Conflict) => clauses.weigh_conflict(&domains.history.cause, &mut self.conflicts),
            Err(Halt::Stopped(_)) => {}
        }
        outcome
    }

    /// Runs one propagator, unless it is entailed, and wakes nothing.
    #[inline]
    pub fn run_alone(&mut self, id: u32) -> Result<(), Halt> {
        if self.queue.claim(id) {
            if let Err(stopped) = self.interrupt.tick(self.propagators[id as usize].work) {
                self.queue.release(id);
                return Err(stopped.into());
            }
            let status = self.run(id, u64::MAX)?;
            let doubtful = self.propagators[id as usize].has_repeats;
            self.rest(id, if doubtful { Status::Unfinished } else { status });
            self.domains.trail_changes();
        }
        Ok(())
    }

    #[inline(always)]
    fn run(&mut self, id: u32, flags: u64) -> Result<Status, Halt> {
        let attached = &mut self.propagators[id as usize];
        self.propagations += 1;
        self.domains.flags = flags;
        if self.domains.history.is_recording() {
            self.domains.history.attribute_to(id);
        }
        let outcome = match &mut self.profile {
            None => attached.propagator.propagate(&mut self.domains),
            Some(profile) => profile.run(id, &mut *attached.propagator, &mut self.domains),
        };
        outcome.map_err(|Conflict| self.fail(id))
    }

    fn fail(&mut self, id: u32) -> Halt {
        self.queue.release(id);
        let suspects = &mut self.domains.suspects;
        let weighed =
            if suspects.is_empty() { self.structure.scopes.get(id as usize) } else { &suspects[..] };
        weighed.iter().for_each(|&index| self.conflicts[index as usize] += 1);
        suspects.clear();
        Halt::Conflict
    }

    #[inline]
    fn rest(&mut self, id: u32, status: Status) {
        if status == Status::Entailed {
            self.entailed.push((id, self.domains.level()));
        } else {
            self.queue.release(id);
        }
    }

    /// Undoes every level above `level`, and drops what was waiting to run there.
    #[inline]
    pub fn pop_to(&mut self, level: u32) {
        if level < self.domains.level() {
            self.queue.clear();
            self.domains.pop_to(level);
            while let Some((id, _)) = self.entailed.pop_if(|&mut (_, at)| at > level) {
                self.queue.release(id);
            }
            if !self.clauses.is_idle() {
                self.clauses.undo(level);
            }
            if level < self.root {
                self.forget_nogoods();
            }
        }
    }

    /// Collects in `blame` the facts before `position` from which `cause` derived `goal`,
    /// or a conflict if there is no goal.
    pub fn explain(&mut self, cause: Cause, position: Position, goal: Option<Atom>, blame: &mut Blame) {
        let (scope, note) = match cause {
            Cause::Propagator { id, note } => (self.structure.scopes.get(id as usize), note),
            Cause::Short(_) | Cause::Long(_) => {
                let falsified = self.clauses.falsified(&cause).iter().map(|&code| Literal(code));
                let literals = falsified.chain(goal.is_none().then(|| self.clauses.denied()));
                blame.clear();
                return blame.facts.extend(literals.filter_map(|literal| self.clauses.refutation(literal)));
            }
            _ => (&[][..], 0),
        };
        let mut dead_end = DeadEnd::new(&self.domains, position, goal, scope, note, blame);
        match cause {
            Cause::Propagator { id, .. } => self.propagators[id as usize].propagator.explain(&mut dead_end),
            _ => dead_end.blame_for(cause, goal),
        }
    }
}
