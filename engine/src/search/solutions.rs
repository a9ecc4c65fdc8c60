use std::fmt;
use std::iter::FusedIterator;

use super::crew::Crew;
use super::worker::Progress;
use super::{Count, Solution, Solver, Statistics};
use crate::propagation::Stopped;

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    One,
    /// Every solution, under a limit of one.
    OneOfAll,
    All,
    Count,
    Optimum,
}

enum State {
    Fresh,
    Alone,
    Together(Crew),
    Ended,
}

/// The iterator of [`Solver::solutions`].
#[must_use = "the search runs only as far as it is iterated"]
pub struct Solutions<'a> {
    solver: &'a mut Solver,
    goal: Goal,
    state: State,
    found: u64,
}

impl<'a> Solutions<'a> {
    pub(super) fn new(solver: &'a mut Solver, goal: Goal) -> Self {
        Self { solver, goal, state: State::Fresh, found: 0 }
    }

    /// The effort so far.
    pub fn statistics(&self) -> Statistics {
        self.solver.statistics()
    }

    fn start(&mut self) -> Result<(), Stopped> {
        let solver = &mut *self.solver;
        solver.worker.set_limits(&solver.limits);
        let crew = (solver.threads > 1).then(|| Crew::launch(solver, self.goal)).flatten();
        solver.board = crew.as_ref().map(Crew::board);
        if let Some(crew) = crew {
            self.state = State::Together(crew);
            return Ok(());
        }
        self.state = State::Alone;
        solver.worker.start(&solver.assumptions, solver.cost(self.goal))
    }

    /// Whether another solution may be looked for.
    fn prepare(&mut self) -> Result<bool, Stopped> {
        match self.state {
            State::Ended => return Ok(false),
            _ if self.goal == Goal::One && self.found == 1 => return Ok(false),
            State::Fresh => self.start()?,
            State::Alone | State::Together(_) => {}
        }
        if self.solver.limits.solutions.is_some_and(|limit| self.found >= limit) {
            Err(Stopped::SolutionLimit)
        } else {
            Ok(true)
        }
    }

    fn find(&mut self) -> Result<Option<Solution>, Stopped> {
        if !self.prepare()? {
            return Ok(None);
        }
        if let State::Together(crew) = &mut self.state {
            return crew.receive();
        }
        let Solver { worker, objective, .. } = self.solver;
        let found = worker.advance()? == Progress::Solution;
        Ok(found.then(|| Solution::new(&worker.network.domains, objective.map(|objective| objective.shown))))
    }

    pub(super) fn count_all(mut self) -> Count {
        match self.run_count() {
            Ok(()) => Count::Exactly(self.found),
            Err(stopped) => Count::AtLeast(self.found, stopped),
        }
    }

    fn run_count(&mut self) -> Result<(), Stopped> {
        while self.prepare()? {
            if let State::Together(crew) = &mut self.state {
                let outcome = crew.receive();
                self.found =
                    self.statistics().solutions.min(self.solver.limits.solutions.unwrap_or(u64::MAX));
                return self.prepare().and(outcome).map(drop);
            }
            if self.solver.worker.advance()? != Progress::Solution {
                break;
            }
            self.found += 1;
        }
        Ok(())
    }
}

impl Solver {
    /// The view that a search for `goal` minimises.
    pub(super) fn cost(&self, goal: Goal) -> Option<crate::IntVar> {
        self.objective.filter(|_| goal == Goal::Optimum).map(|objective| objective.cost)
    }
}

impl Iterator for Solutions<'_> {
    type Item = Result<Solution, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.find().transpose();
        match item {
            Some(Ok(_)) => self.found += 1,
            _ => self.state = State::Ended,
        }
        item
    }
}

impl FusedIterator for Solutions<'_> {}

impl fmt::Debug for Solutions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("found", &self.found).finish_non_exhaustive()
    }
}
