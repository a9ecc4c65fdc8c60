use std::fmt;
use std::iter::FusedIterator;
use std::panic::Location;
use std::time::Instant;

use super::worker::Worker;
use super::{Best, Count, Limits, Search, Solution, Statistics};
use crate::model::{Model, ModelError, Objective};
use crate::propagation::{PropagatorStatistics, Stopped};
use crate::variables::Atom;

/// Searches a [`Model`].
///
/// Each call of [`solve`](Self::solve), [`solutions`](Self::solutions), [`best`](Self::best) or
/// [`count`](Self::count) is a new search. One solver serves many instances of a problem at no
/// set-up cost: state each instance with [`assume`](Self::assume).
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::AllDifferent;
///
/// let mut model = Model::new();
/// let vars = model.int_vars(3, 1..=3);
/// model.post(AllDifferent::new(vars.clone()));
///
/// let mut solver = model.solver()?;
/// assert_eq!(solver.count().exact(), Ok(6));
/// solver.assume([vars[0].is(2), vars[1].at_least(2)])?;
/// for solution in solver.solutions() {
///     assert_eq!(solution?.values(&vars), [2, 3, 1]);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Solver {
    worker: Worker,
    objective: Option<Objective>,
    assumptions: Vec<Atom>,
    limits: Limits,
}

impl Model {
    /// A solver with the default [`Search`], or the model's first mistake.
    #[track_caller]
    pub fn solver(&self) -> Result<Solver, ModelError> {
        Solver::new(self, &Search::new())
    }
}

impl Solver {
    /// A solver for the model as it is now, or the first mistake in the model or the search.
    #[track_caller]
    pub fn new(model: &Model, search: &Search) -> Result<Self, ModelError> {
        let caller = Location::caller();
        let worker = Worker::new(model, search).map_err(|error| error.at(caller))?;
        Ok(Self { worker, objective: model.objective, assumptions: Vec::new(), limits: Limits::new() })
    }

    /// Sets the limits of the searches to come.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// Makes the searches to come assume `atoms`, in place of any earlier assumptions.
    /// After an error there are none.
    #[track_caller]
    pub fn assume(&mut self, atoms: impl IntoIterator<Item = Atom>) -> Result<(), ModelError> {
        self.assumptions.clear();
        self.assumptions.extend(atoms);
        let domains = &self.worker.network.domains;
        if let Err(misuse) = self.assumptions.iter().try_for_each(|atom| domains.check(atom.var())) {
            self.assumptions.clear();
            return Err(ModelError::misuse(misuse).at(Location::caller()));
        }
        Ok(())
    }

    /// A solution, optimal if the model has an objective, or `None` if there is none.
    pub fn solve(&mut self) -> Result<Option<Solution>, Stopped> {
        match self.best() {
            Best::Optimal(solution) => Ok(Some(solution)),
            Best::Impossible => Ok(None),
            Best::Feasible(_, stopped) | Best::Unknown(stopped) => Err(stopped),
        }
    }

    /// Like [`solve`](Self::solve), but a search that is stopped still gives its best solution.
    pub fn best(&mut self) -> Best {
        let wanted = if self.objective.is_some() { usize::MAX } else { 1 };
        let mut best = None;
        for outcome in self.solutions().take(wanted) {
            match outcome {
                Ok(solution) => best = Some(solution),
                Err(stopped) => {
                    return best.map_or(Best::Unknown(stopped), |best| Best::Feasible(best, stopped));
                }
            }
        }
        best.map_or(Best::Impossible, Best::Optimal)
    }

    /// Every solution, each found when it is asked for. With an objective, each improves on the
    /// one before, and the last is optimal.
    ///
    /// If the search is stopped early, the last item is an error that says why.
    pub fn solutions(&mut self) -> Solutions<'_> {
        Solutions { solver: self, optimizing: true, progress: Progress::Fresh }
    }

    /// The number of solutions. An objective plays no part.
    pub fn count(&mut self) -> Count {
        let mut search = Solutions { solver: self, optimizing: false, progress: Progress::Fresh };
        let mut count = 0;
        loop {
            match search.advance() {
                Ok(true) => count += 1,
                Ok(false) => return Count::Exactly(count),
                Err(stopped) => return Count::AtLeast(count, stopped),
            }
        }
    }

    /// The effort of the latest search.
    pub fn statistics(&self) -> Statistics {
        self.worker.statistics()
    }

    /// What each kind of propagator did in all this solver's searches.
    /// Empty unless the search is [profiled](Search::profile).
    pub fn propagator_statistics(&self) -> &[PropagatorStatistics] {
        self.worker.network.profile.as_ref().map_or(&[], |profile| &profile.rows)
    }

    fn start(&mut self, optimizing: bool) -> Result<(), Stopped> {
        let interrupt = &mut self.worker.network.interrupt;
        interrupt.deadline = self.limits.time.and_then(|time| Instant::now().checked_add(time));
        interrupt.tokens.clear();
        interrupt.tokens.extend(self.limits.cancel.clone());
        self.worker.node_limit = self.limits.nodes.unwrap_or(u64::MAX);
        let objective = self.objective.filter(|_| optimizing);
        self.worker.start(&self.assumptions, objective.map(|objective| objective.cost))
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("assumptions", &self.assumptions)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Progress {
    Fresh,
    Running,
    Ended,
}

/// The iterator of [`Solver::solutions`].
#[derive(Debug)]
#[must_use = "the search runs only as far as it is iterated"]
pub struct Solutions<'a> {
    solver: &'a mut Solver,
    optimizing: bool,
    progress: Progress,
}

impl Solutions<'_> {
    /// The effort so far.
    pub fn statistics(&self) -> Statistics {
        self.solver.statistics()
    }

    fn advance(&mut self) -> Result<bool, Stopped> {
        match std::mem::replace(&mut self.progress, Progress::Ended) {
            Progress::Ended => return Ok(false),
            Progress::Fresh => self.solver.start(self.optimizing)?,
            Progress::Running => {}
        }
        if self.solver.limits.solutions.is_some_and(|limit| self.statistics().solutions >= limit) {
            return Err(Stopped::SolutionLimit);
        }
        let found = self.solver.worker.advance()?;
        self.progress = if found { Progress::Running } else { Progress::Ended };
        Ok(found)
    }
}

impl Iterator for Solutions<'_> {
    type Item = Result<Solution, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        let found = self.advance();
        let (domains, objective) = (&self.solver.worker.network.domains, self.solver.objective);
        found
            .map(|found| found.then(|| Solution::new(domains, objective.map(|objective| objective.shown))))
            .transpose()
    }
}

impl FusedIterator for Solutions<'_> {}
