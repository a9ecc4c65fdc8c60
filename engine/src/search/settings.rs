use std::fmt;
use std::sync::Arc;

use super::branching::Brancher;
use super::progress::{Observer, Tactic, Update};
use super::restarts::Restarts;
use crate::model::Solution;
use crate::propagation::Inference;
use crate::random::Random;
use crate::variables::{Atom, IntVar};

pub(super) type Neighbourhood = Arc<dyn Fn(&Solution, &mut Random) -> Vec<Atom> + Send + Sync>;

/// How a [`Solver`](crate::Solver) searches.
///
/// ```
/// use arcwise::{Branch, Inference, Model, Search, Solver, ValueChoice};
///
/// let mut model = Model::new();
/// let x = model.int_var(1..=9);
/// let search = Search::new()
///     .inference(Inference::ForwardChecking)
///     .branch(Branch::on([x]).value(ValueChoice::Max));
/// assert_eq!(Solver::new(&model, &search)?.solve()?.map(|found| found[x]), Some(9));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Search {
    pub(super) inference: Inference,
    pub(super) branchers: Vec<Box<dyn Brancher>>,
    pub(super) restarts: Option<Restarts>,
    pub(super) distinct_on: Option<Vec<IntVar>>,
    pub(super) free: bool,
    presolve: Option<bool>,
    pub(super) threads: usize,
    pub(super) seed: u64,
    pub(super) profile: bool,
    pub(super) tactics: Option<Vec<Tactic>>,
    pub(super) neighbourhoods: Vec<Neighbourhood>,
    pub(super) observer: Option<Observer>,
}

impl Search {
    /// The default search, with [`Inference::Adaptive`].
    pub fn new() -> Self {
        Self {
            inference: Inference::Adaptive,
            branchers: Vec::new(),
            restarts: None,
            distinct_on: None,
            free: false,
            presolve: None,
            threads: 1,
            seed: 0,
            profile: false,
            tactics: None,
            neighbourhoods: Vec::new(),
            observer: None,
        }
    }

    /// Sets how much is inferred between decisions.
    pub fn inference(self, inference: Inference) -> Self {
        Self { inference, ..self }
    }

    /// Sets whether the model is simplified first, which changes no solution and no count.
    /// By default it is under [`Inference::Adaptive`] and [`Inference::Auto`], and any other
    /// level runs the model as it was stated.
    pub fn presolve(self, presolve: bool) -> Self {
        Self { presolve: Some(presolve), ..self }
    }

    pub(super) fn presolves(&self) -> bool {
        self.presolve.unwrap_or(matches!(self.inference, Inference::Adaptive | Inference::Auto))
    }

    /// Adds a stage of decisions, which starts when the earlier stages have none left.
    /// After the last stage the solver decides whatever variables are still open.
    pub fn branch(mut self, brancher: impl Brancher) -> Self {
        self.branchers.push(Box::new(brancher));
        self
    }

    /// Takes the [branchers](Self::branch) as advice only: a learning search then follows them
    /// and its own choices in turn, from one restart to the next.
    pub fn free(self, free: bool) -> Self {
        Self { free, ..self }
    }

    /// Searches on this many threads; the default is the caller's alone.
    ///
    /// Counting and listing share out the tree, and stay exact. Optimising and finding one
    /// solution run different searches that share their bounds, unless the
    /// [`inference`](Self::inference) rules out learning: then they share out the tree too.
    /// The order of solutions, and which of equally good ones is found, then varies from run to
    /// run, and a node limit may be passed by a little.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Sets when to restart. By default only a learning search that makes its own choices does.
    ///
    /// If the first run has 1,000 failures or more, such a search prefers the values of the fullest
    /// assignment that it has reached. That helps to find a rare solution, and not to prove that there is none.
    pub fn restarts(self, restarts: Restarts) -> Self {
        Self { restarts: Some(restarts), ..self }
    }

    /// Counts and lists solutions as the same if they agree on `vars`. These are then decided
    /// before any others. It has no effect while optimising.
    pub fn distinct_on(self, vars: impl IntoIterator<Item = impl Into<IntVar>>) -> Self {
        Self { distinct_on: Some(vars.into_iter().map(Into::into).collect()), ..self }
    }

    /// Seeds the random choices. On one thread, the same seed gives the same search.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Has a solver optimise, or look for one solution, with only these tactics, and from the start.
    /// By default all join in after a moment. Without [`Tactic::Tree`], that still gets a small
    /// share, so that every search ends.
    ///
    /// Tactics take turns only under [`Inference::Adaptive`], with no brancher or with
    /// [`free`](Self::free) ones, and not in a [`Session`](crate::Session).
    pub fn tactics(self, tactics: impl IntoIterator<Item = Tactic>) -> Self {
        Self { tactics: Some(tactics.into_iter().collect()), ..self }
    }

    /// Adds a kind of [neighbourhood](Tactic::Neighbourhoods) to those that the solver finds itself.
    /// Given a solution, `keep` says what the next must have too. It gets more turns the more it pays.
    ///
    /// ```
    /// # let mut model = arcwise::Model::new();
    /// let days: Vec<_> = (0..7).map(|_| model.int_vars(20, 0..=3)).collect();
    /// // Plan one day again, and keep the others.
    /// let search = arcwise::Search::new().neighbourhood(move |plan, random| {
    ///     let free = random.below(7) as usize;
    ///     let kept = days.iter().enumerate().filter(|&(day, _)| day != free);
    ///     kept.flat_map(|(_, shifts)| shifts).map(|&shift| shift.is(plan[shift])).collect()
    /// });
    /// ```
    ///
    /// # Panics
    ///
    /// The search panics on an atom of another model.
    pub fn neighbourhood(
        mut self,
        keep: impl Fn(&Solution, &mut Random) -> Vec<Atom> + Send + Sync + 'static,
    ) -> Self {
        self.neighbourhoods.push(Arc::new(keep));
        self
    }

    /// Has a solver call `observer` with each better solution and bound, on the caller's thread.
    ///
    /// ```
    /// let search = arcwise::Search::new().observe(|update| eprintln!("{update}"));
    /// ```
    pub fn observe(self, observer: impl Fn(&Update) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Arc::new(observer)), ..self }
    }

    /// Keeps [statistics per propagator](crate::Solver::propagator_statistics). Timing each run
    /// slows the search, and keeps it to one thread.
    pub fn profile(self, profile: bool) -> Self {
        Self { profile, ..self }
    }
}

impl Default for Search {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("inference", &self.inference)
            .field("stages", &self.branchers.len())
            .finish_non_exhaustive()
    }
}
