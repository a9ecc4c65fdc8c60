use std::fmt;
use std::iter::FusedIterator;

use super::crew::Crew;
use super::outcome::{Count, Statistics};
use super::pursuit::Goal;
use super::runner::{Run, Runner};
use crate::model::Solution;
use crate::propagation::Stopped;

/// The iterator of [`Solver::solutions`](crate::Solver::solutions).
#[must_use = "the search runs only as far as it is iterated"]
pub struct Solutions<'a> {
    runner: &'a mut Runner,
    goal: Goal,
    /// Absent until the first solution is asked for.
    run: Option<Run>,
    crew: Option<Crew>,
    has_ended: bool,
}

impl<'a> Solutions<'a> {
    #[inline]
    pub(super) fn new(runner: &'a mut Runner, goal: Goal) -> Self {
        Self { runner, goal, run: None, crew: None, has_ended: false }
    }

    /// The effort so far.
    pub fn statistics(&self) -> Statistics {
        self.runner.statistics()
    }

    /// The [bound](crate::Solver::bound) so far.
    pub fn bound(&self) -> Option<i64> {
        self.runner.monitor.bound()
    }

    /// The [gap](crate::Solver::gap) so far.
    pub fn gap(&self) -> Option<f64> {
        self.runner.monitor.gap()
    }

    fn find(&mut self) -> Result<Option<Solution>, Stopped> {
        let runner = &mut *self.runner;
        let run = self.run.get_or_insert_with(|| {
            let run = runner.start(self.goal);
            if runner.threads > 1 {
                let Runner { threads, core, mapping, limits, .. } = &*runner;
                self.crew = Crew::launch(*threads, core, &run.pursuit, mapping, limits);
                runner.hub = self.crew.as_ref().map(Crew::hub);
            }
            run
        });
        let Some(crew) = &mut self.crew else { return runner.advance(run) };
        while runner.may_go_on(run)? {
            let received = crew.receive();
            if self.goal == Goal::Count {
                run.found = runner.statistics().solutions.min(runner.limits.solutions.unwrap_or(u64::MAX));
                runner.may_go_on(run)?;
            }
            let Some(report) = received? else { break };
            if let Some(solution) = runner.accept(run, report)? {
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }

    fn found(&self) -> u64 {
        self.run.as_ref().map_or(0, |run| run.found)
    }

    pub(super) fn count_all(mut self) -> Count {
        match self.find() {
            Ok(_) => Count::Exactly(self.found()),
            Err(stopped) => Count::AtLeast(self.found(), stopped),
        }
    }
}

impl Iterator for Solutions<'_> {
    type Item = Result<Solution, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let item = self.find().transpose();
        if !matches!(item, Some(Ok(_))) {
            (self.has_ended, self.crew) = (true, None);
        }
        item
    }
}

impl FusedIterator for Solutions<'_> {}

impl fmt::Debug for Solutions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("found", &self.found()).finish_non_exhaustive()
    }
}
