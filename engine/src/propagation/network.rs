//! Domains and propagators together, run to a fixpoint.

use std::sync::Arc;

use super::lists::Lists;
use super::queue::Queue;
use super::watches::Watches;
use super::{Blame, DeadEnd, Interrupt, Profile, Propagator, Status, Stopped};
use crate::domains::{Cause, Conflict, Domains, Position};
use crate::variables::Atom;

/// Why propagation ended short of a fixpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Conflict,
    Stopped(Stopped),
}

impl Halt {
    /// Whether there was no conflict, unless the search must stop.
    #[inline]
    pub fn survived(outcome: Result<(), Self>) -> Result<bool, Stopped> {
        match outcome {
            Ok(()) => Ok(true),
            Err(Self::Conflict) => Ok(false),
            Err(Self::Stopped(stopped)) => Err(stopped),
        }
    }
}

impl From<Conflict> for Halt {
    fn from(_: Conflict) -> Self {
        Self::Conflict
    }
}

impl From<Stopped> for Halt {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

#[derive(Clone)]
pub(super) struct Attached {
    pub propagator: Box<dyn Propagator>,
    /// A rough cost of one run.
    pub work: u32,
    /// With a variable in two places, a propagator cannot know that it reached its fixpoint.
    pub has_repeats: bool,
}

/// What never changes, and is shared between threads.
pub(super) struct Structure {
    pub watches: Watches,
    /// The variables of each propagator that were open when it was attached.
    pub scopes: Lists<u32>,
    /// The propagators of each variable, in order of priority.
    pub users: Lists<u32>,
}

#[derive(Clone)]
pub(crate) struct Network {
    pub domains: Domains,
    propagators: Vec<Attached>,
    structure: Arc<Structure>,
    queue: Queue,
    /// The sleeping propagators, each with the level at which it was entailed.
    entailed: Vec<(u32, u32)>,
    /// Per variable, the conflicts of its propagators in this search.
    pub conflicts: Vec<u64>,
    pub propagations: u64,
    pub interrupt: Interrupt,
    pub profile: Option<Box<Profile>>,
}

impl Network {
    pub(super) fn new(
        domains: Domains,
        propagators: Vec<Attached>,
        structure: Arc<Structure>,
        queue: Queue,
        profile: Option<Box<Profile>>,
    ) -> Self {
        let conflicts = vec![0; domains.vars.len()];
        Self {
            domains,
            propagators,
            structure,
            queue,
            entailed: Vec::new(),
            conflicts,
            propagations: 0,
            interrupt: Interrupt::default(),
            profile,
        }
    }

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

    pub fn wake_all(&mut self) {
        (0..self.propagator_count()).for_each(|id| self.queue.wake(id, u64::MAX));
    }

    #[inline]
    fn wake_watchers(&mut self) {
        self.structure.watches.wake(&mut self.domains, &mut self.queue);
        self.domains.settle();
    }

    /// Runs the propagators until none has more to do.
    pub fn propagate(&mut self) -> Result<(), Halt> {
        self.propagate_until(|_| false)
    }

    /// Like [`propagate`](Self::propagate), but returns early once a run makes `pause` true.
    #[inline]
    pub fn propagate_until(&mut self, pause: impl Fn(&Domains) -> bool) -> Result<(), Halt> {
        self.wake_watchers();
        while let Some((id, flags)) = self.queue.pop() {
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
            self.domains.settle();
            if !wakes_itself {
                self.rest(id, status);
            }
            if pause(&self.domains) {
                break;
            }
        }
        Ok(())
    }

    /// Runs one propagator, unless it is entailed, and wakes nothing.
    #[inline]
    pub fn run_alone(&mut self, id: u32) -> Result<(), Halt> {
        if self.queue.claim(id) {
            let status = self.run(id, u64::MAX)?;
            let doubtful = self.propagators[id as usize].has_repeats;
            self.rest(id, if doubtful { Status::Unfinished } else { status });
            self.domains.settle();
        }
        Ok(())
    }

    #[inline(always)]
    fn run(&mut self, id: u32, flags: u64) -> Result<Status, Halt> {
        let attached = &mut self.propagators[id as usize];
        if let Err(stopped) = self.interrupt.tick(attached.work) {
            self.queue.release(id);
            return Err(stopped.into());
        }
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
        for &index in self.structure.scopes.get(id as usize) {
            self.conflicts[index as usize] += 1;
        }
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
        }
    }

    /// Collects in `blame` the facts before `position` from which `cause` derived `goal`,
    /// or a conflict if there is no goal.
    pub fn explain(&mut self, cause: Cause, position: Position, goal: Option<Atom>, blame: &mut Blame) {
        let (scope, note) = match cause {
            Cause::Propagator { id, note } => (self.structure.scopes.get(id as usize), note),
            Cause::Stated { id, .. } => (self.structure.scopes.get(id as usize), 0),
            _ => (&[][..], 0),
        };
        let mut dead_end = DeadEnd::new(&self.domains, position, goal, scope, note, blame);
        match cause {
            Cause::Propagator { id, .. } => self.propagators[id as usize].propagator.explain(&mut dead_end),
            _ => dead_end.blame_for(cause, goal),
        }
    }
}
