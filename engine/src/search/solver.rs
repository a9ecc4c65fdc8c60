use std::fmt;
use std::panic::Location;
use std::sync::Arc;

use super::crew::Board;
use super::solutions::Goal;
use super::worker::Worker;
use super::{Best, Count, Limits, Search, Solution, Solutions, Statistics};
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
/// model.post(AllDifferent::new(&vars));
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
    pub(super) worker: Worker,
    pub(super) objective: Option<Objective>,
    pub(super) assumptions: Vec<Atom>,
    pub(super) limits: Limits,
    pub(super) threads: usize,
    /// What the threads of the latest search shared, if it had several.
    pub(super) board: Option<Arc<Board>>,
}

impl Model {
    /// A solver with the default [`Search`].
    ///
    /// # Errors
    ///
    /// The model's first mistake.
    #[track_caller]
    pub fn solver(&self) -> Result<Solver, ModelError> {
        Solver::new(self, &Search::new())
    }
}

impl Solver {
    /// A solver for the model as it is now.
    ///
    /// # Errors
    ///
    /// The first mistake in the model or the search, such as a variable of another model.
    #[track_caller]
    pub fn new(model: &Model, search: &Search) -> Result<Self, ModelError> {
        let caller = Location::caller();
        let (objective, network) = (model.objective, model.network(search.inference, search.profile)?);
        let worker = Worker::new(network, search, objective.map(|objective| objective.cost))
            .map_err(|error| error.at(caller))?;
        let threads = if search.profile { 1 } else { search.threads };
        Ok(Self { worker, objective, assumptions: Vec::new(), limits: Limits::new(), threads, board: None })
    }

    /// Sets the limits of the searches to come.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// Makes the searches to come assume `atoms`, in place of any earlier assumptions.
    ///
    /// # Errors
    ///
    /// If an atom is about a variable that the solver does not have. There are then no assumptions.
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
    ///
    /// # Errors
    ///
    /// If a [limit](Self::set_limits) stops the search first.
    pub fn solve(&mut self) -> Result<Option<Solution>, Stopped> {
        match self.best() {
            Best::Optimal(solution) => Ok(Some(solution)),
            Best::Impossible => Ok(None),
            Best::Feasible(_, stopped) | Best::Unknown(stopped) => Err(stopped),
        }
    }

    /// Like [`solve`](Self::solve), but a search that is stopped still gives its best solution.
    pub fn best(&mut self) -> Best {
        let mut best = None;
        let goal = if self.objective.is_some() { Goal::Optimum } else { Goal::One };
        for outcome in Solutions::new(self, goal) {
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
        let goal = match self.objective {
            Some(_) => Goal::Optimum,
            None if self.limits.solutions == Some(1) => Goal::OneOfAll,
            None => Goal::All,
        };
        Solutions::new(self, goal)
    }

    /// The number of solutions. An objective plays no part.
    pub fn count(&mut self) -> Count {
        Solutions::new(self, Goal::Count).count_all()
    }

    /// The effort of the latest search.
    pub fn statistics(&self) -> Statistics {
        self.board.as_ref().map_or_else(|| self.worker.statistics(), |board| board.statistics())
    }

    /// What each kind of propagator did in all this solver's searches.
    /// Empty unless the search is [profiled](Search::profile).
    pub fn propagator_statistics(&self) -> &[PropagatorStatistics] {
        self.worker.network.profile.as_ref().map_or(&[], |profile| &profile.rows)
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
