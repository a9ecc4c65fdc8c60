use std::fmt;
use std::panic::Location;

use super::limits::Limits;
use super::outcome::{Best, Count, Diagnosis, Statistics};
use super::pursuit::Goal;
use super::runner::Runner;
use super::settings::Search;
use super::solutions::Solutions;
use super::strategies::Diagnoser;
use crate::check::Breach;
use crate::error::ModelError;
use crate::model::{Model, Solution};
use crate::propagation::{PropagatorStatistics, Stopped};
use crate::variables::Atom;

/// Searches a [`Model`].
///
/// Each call of [`solve`](Self::solve), [`solutions`](Self::solutions), [`best`](Self::best) or
/// [`count`](Self::count) is a new search. One solver serves many instances of a problem at no
/// set-up cost: state each instance with [`assume`](Self::assume). To search in slices, make it a
/// [`Task`](crate::Task). To keep what one call learnt for the next, use a [`Session`](crate::Session).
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
    pub(super) runner: Runner,
    assumptions: Vec<Atom>,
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
        let runner = Runner::new(model, search).map_err(|error| error.at(caller))?;
        Ok(Self { runner, assumptions: Vec::new() })
    }

    /// Sets the limits of the searches to come.
    pub fn set_limits(&mut self, limits: Limits) {
        self.runner.limits = limits;
    }

    /// Makes the searches to come assume `atoms`, in place of any earlier assumptions.
    ///
    /// # Errors
    ///
    /// If an atom is about a variable that the solver does not have, such as a newer one. There are then no assumptions.
    #[track_caller]
    pub fn assume(&mut self, atoms: impl IntoIterator<Item = Atom>) -> Result<(), ModelError> {
        self.assumptions.clear();
        self.assumptions.extend(atoms);
        if let Err(error) = self.runner.assume(&self.assumptions) {
            self.assumptions.clear();
            return Err(error.at(Location::caller()));
        }
        Ok(())
    }

    /// A solution, optimal if the model has an objective, or `None` if there is none.
    ///
    /// # Errors
    ///
    /// If a [limit](Self::set_limits) stops the search first.
    pub fn solve(&mut self) -> Result<Option<Solution>, Stopped> {
        self.best().proved()
    }

    /// Like [`solve`](Self::solve), but a search that is stopped still gives its best solution.
    pub fn best(&mut self) -> Best {
        let (goal, mut last) = (if self.runner.has_objective() { Goal::Optimum } else { Goal::One }, None);
        let mut solutions = Solutions::new(&mut self.runner, goal);
        let end = solutions.try_for_each(|found| found.map(|solution| last = Some(solution)));
        Best::new(last, end)
    }

    /// Every solution, each found when it is asked for. With an objective, each improves on the
    /// one before, and the last is optimal.
    ///
    /// If the search is stopped early, the last item is an error that says why.
    pub fn solutions(&mut self) -> Solutions<'_> {
        let goal = self.runner.listing_goal();
        Solutions::new(&mut self.runner, goal)
    }

    /// The number of solutions. An objective plays no part.
    pub fn count(&mut self) -> Count {
        Solutions::new(&mut self.runner, Goal::Count).count_all()
    }

    /// A minimal set of the [assumptions](Self::assume) that contradict each other.
    /// It takes up to one learning search per assumption, all within the solver's limits.
    pub fn diagnose(&self) -> Diagnosis<Atom> {
        let mut core = self.runner.core.clone();
        let mut diagnoser = Diagnoser::new(core.facts.clone());
        core.set_free();
        core.start_lasting();
        core.set_limits(&self.runner.limits);
        diagnoser.run(&mut core).map(|place| self.assumptions[place])
    }

    /// After [`Stopped::FailedCheck`]: the statement that the solution broke.
    ///
    /// What [`solve`](Self::solve), [`best`](Self::best) and optimising find is checked against the
    /// model as it was stated. Listing and counting are not.
    pub fn breach(&self) -> Option<&Breach> {
        self.runner.breach.as_ref()
    }

    /// What the latest search proved of the first objective: no solution is better than this.
    /// `None` without an objective, without any solution to be had, or before anything is known.
    ///
    /// ```
    /// use arcwise::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let (x, y) = (model.int_var(0..=90), model.int_var(0..=90));
    /// model.post((3 * x + 5 * y).ge(101));
    /// model.minimize(x + y);
    /// let mut solver = model.solver()?;
    /// solver.set_limits(Limits::new().gap(0.25));
    /// let cost = solver.best().solution().and_then(|best| best.objective());
    /// assert!(solver.bound() <= Some(21) && Some(21) <= cost && solver.gap() <= Some(0.25));
    /// # Ok::<(), arcwise::ModelError>(())
    /// ```
    pub fn bound(&self) -> Option<i64> {
        self.runner.monitor.bound()
    }

    /// How far the latest search's best objective is from its [bound](Self::bound), as a part of that
    /// objective's size, or of 1 if that is 0.
    pub fn gap(&self) -> Option<f64> {
        self.runner.monitor.gap()
    }

    /// The effort of the latest search.
    pub fn statistics(&self) -> Statistics {
        self.runner.statistics()
    }

    /// What each kind of propagator did in all this solver's searches.
    /// Empty unless the search is [profiled](Search::profile).
    pub fn propagator_statistics(&self) -> &[PropagatorStatistics] {
        self.runner.core.network().profile.as_ref().map_or(&[], |profile| &profile.rows)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("assumptions", &self.assumptions)
            .field("limits", &self.runner.limits)
            .finish_non_exhaustive()
    }
}
