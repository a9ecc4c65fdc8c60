//! A compiled model with its core, and the state of one search on it, on the caller's thread.

use std::sync::Arc;

use super::branching::read_by;
use super::core::Core;
use super::crew::Hub;
use super::limits::Limits;
use super::outcome::Statistics;
use super::portfolio::{Event, Mix};
use super::progress::{Credit, Monitor};
use super::pursuit::{Goal, Pursuit, Report};
use super::settings::Search;
use crate::check::{Breach, Checker};
use crate::compile::{Compiled, Mapping, Target, compile};
use crate::error::ModelError;
use crate::model::{Model, Solution};
use crate::propagation::Stopped;
use crate::variables::Atom;

#[derive(Clone)]
pub(super) struct Runner {
    pub core: Core,
    pub mapping: Arc<Mapping>,
    has_distinct_on: bool,
    /// Present where how to search is left to the solver.
    mix: Option<Arc<Mix>>,
    pub monitor: Monitor,
    checker: Checker,
    /// What the latest search's solution broke, if it ended so.
    pub breach: Option<Breach>,
    pub limits: Limits,
    pub threads: usize,
    /// What the threads of the latest search shared, if it had several.
    pub hub: Option<Arc<Hub>>,
}

/// One search, and the solutions that it has given.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub pursuit: Pursuit,
    pub found: u64,
}

impl Runner {
    pub fn new(model: &Model, search: &Search) -> Result<Self, ModelError> {
        let pinned = read_by(&search.branchers);
        let target = Target {
            inference: search.inference,
            profiled: search.profile,
            presolve: search.presolves(),
            pinned: pinned.as_deref(),
            distinct_on: search.distinct_on.as_deref(),
        };
        let Compiled { network, possible, aim, projection, mapping, entries } = compile(model, &target)?;
        let core =
            Core::new((network, possible), search, aim, projection.as_deref()).map_err(ModelError::misuse)?;
        let threads = if search.profile { 1 } else { search.threads };
        let mix = || Mix {
            entries,
            mapping: mapping.clone(),
            tactics: search.tactics.clone(),
            neighbourhoods: search.neighbourhoods.clone(),
            branched: pinned.unwrap_or_default(),
            seed: search.seed,
        };
        let maximizes = model.objectives.first().is_some_and(|objective| objective.maximizes());
        Ok(Self {
            mix: (!core.is_told_how_to_search() && !search.profile).then(mix).map(Arc::new),
            monitor: Monitor::new(search.observer.clone(), maximizes),
            core,
            mapping,
            has_distinct_on: search.distinct_on.is_some(),
            checker: Checker::new(model),
            breach: None,
            limits: Limits::new(),
            threads,
            hub: None,
        })
    }

    /// After an error there are no assumptions.
    #[inline]
    pub fn assume(&mut self, atoms: &[Atom]) -> Result<(), ModelError> {
        let facts = &mut self.core.facts;
        facts.clear();
        let outcome = atoms.iter().try_for_each(|&atom| self.mapping.atom(atom).map(|atom| facts.push(atom)));
        outcome.inspect_err(|_| facts.clear())
    }

    pub fn has_objective(&self) -> bool {
        !self.core.aim().costs.is_empty()
    }

    pub fn listing_goal(&self) -> Goal {
        match self.limits.solutions {
            _ if self.has_objective() => Goal::Optimum,
            Some(1) => Goal::OneOfAll,
            _ => Goal::All,
        }
    }

    /// The limits count from now.
    #[inline]
    pub fn start(&mut self, goal: Goal) -> Run {
        let pursuit = Pursuit::start(goal, &mut self.core, self.has_distinct_on, self.mix.as_ref());
        self.monitor.reset();
        self.core.set_limits(&self.limits);
        (self.hub, self.breach) = (None, None);
        Run { pursuit, found: 0 }
    }

    /// Whether another solution may be looked for.
    #[inline]
    pub fn may_go_on(&self, run: &Run) -> Result<bool, Stopped> {
        if run.pursuit.goal == Goal::One && run.found == 1 {
            Ok(false)
        } else if self.limits.solutions.is_some_and(|limit| run.found >= limit) {
            Err(Stopped::SolutionLimit)
        } else if self.limits.gap.is_some_and(|limit| self.monitor.is_within(limit)) {
            Err(Stopped::GapLimit)
        } else {
            Ok(true)
        }
    }

    /// The next solution, or how the search ended. A count goes to its end, and gives no solution.
    #[inline]
    pub fn advance(&mut self, run: &mut Run) -> Result<Option<Solution>, Stopped> {
        while self.may_go_on(run)? {
            let event = run.pursuit.next(&mut self.core).inspect_err(|_| self.note_stop(run))?;
            if event == Event::Solution && run.pursuit.goal == Goal::Count {
                run.found += 1;
                continue;
            }
            let solution = self.accept(run, run.pursuit.report(event, &self.core, &self.mapping))?;
            if event != Event::Bound {
                return Ok(solution);
            }
        }
        Ok(None)
    }

    #[cold]
    fn note_stop(&mut self, run: &Run) {
        self.monitor.note(None, run.pursuit.proved(&self.core), Credit::TREE);
    }

    /// Lets a solution out, whichever thread found it. A listing is not checked, for speed.
    #[inline]
    pub fn accept(&mut self, run: &mut Run, report: Report) -> Result<Option<Solution>, Stopped> {
        let Report { solution, costs, proved, credit } = report;
        if let Some(solution) = solution.as_ref().filter(|_| !run.pursuit.goal.is_exhaustive()) {
            self.breach = self.checker.check(solution).err();
            if self.breach.is_some() {
                return Err(Stopped::FailedCheck);
            }
        }
        if run.pursuit.goal == Goal::Optimum {
            self.monitor.note(costs, proved, credit);
        }
        run.found += u64::from(solution.is_some());
        Ok(solution)
    }

    pub fn statistics(&self) -> Statistics {
        self.hub.as_ref().map_or_else(|| self.core.statistics(), |hub| hub.statistics())
    }
}
