//! One front for every way of solving.

mod backend;
mod batch;
mod builder;
mod candidates;
mod classic;
mod diagnosis;
mod dlx;
mod engine;
mod measure;
mod neighbours;
mod outcome;
mod race;
mod slips;
mod task;

use std::fmt;
use std::ops::ControlFlow;

use arcwise::PropagatorStatistics;

pub use builder::{Order, SetupError, SolverBuilder, Strategy};
pub use diagnosis::{ClashingRule, Contradiction};
pub(crate) use neighbours::{completions, options};
pub use outcome::{Answer, Count, Outcome, SolveError, Statistics};
pub use slips::Slip;
pub use task::{Progress, Task};

use crate::grid::{Puzzle, Solution, Values};
use backend::Backend;
pub(crate) use backend::Budget;
use classic::Classic;
use dlx::Dlx;
use engine::Engine;

/// Solves puzzles of any size. Keep one for many puzzles, and one per thread.
///
/// ```
/// use arcwise_sudoku::{Answer, Count, Puzzle, Solver};
///
/// let puzzle: Puzzle =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let mut solver = Solver::new();
/// let Answer::Unique(solution) = solver.solve(&puzzle)? else { panic!() };
/// assert!(solution.to_string().starts_with("534678912"));
/// assert_eq!(solver.count(&puzzle, None)?, Count::Exactly(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    settings: SolverBuilder,
    classic: Classic,
    dlx: Dlx,
    engine: Engine,
}

impl Solver {
    /// A solver that takes the fastest way for each puzzle, with no time limit.
    pub fn new() -> Self {
        Self::builder().build().expect("the defaults suit every processor")
    }

    /// The default settings, to be changed.
    pub fn builder() -> SolverBuilder {
        SolverBuilder::default()
    }

    /// Finds a solution and proves whether it is the only one.
    ///
    /// # Errors
    ///
    /// If the search is stopped, or the solver cannot take this puzzle.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Answer, SolveError> {
        let outcome = self.search(puzzle, Some(2));
        Ok(match (outcome.count?, outcome.solution) {
            (_, None) => Answer::Impossible,
            (Count::Exactly(1), Some(solution)) => Answer::Unique(solution),
            (_, Some(solution)) => Answer::Multiple(solution),
        })
    }

    /// Finds a solution, if there is one, without looking for a second.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn first_solution(&mut self, puzzle: &Puzzle) -> Result<Option<Solution>, SolveError> {
        let outcome = self.search(puzzle, Some(1));
        outcome.count.map(|_| outcome.solution)
    }

    /// Counts the solutions, stopping at `limit`.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn count(&mut self, puzzle: &Puzzle, limit: Option<u64>) -> Result<Count, SolveError> {
        self.search(puzzle, limit).count
    }

    /// Calls `visit` with each solution until it breaks, and counts those that it saw.
    pub fn for_each_solution(
        &mut self,
        puzzle: &Puzzle,
        mut visit: impl FnMut(Solution) -> ControlFlow<()>,
    ) -> Outcome {
        let mut visit = |values: &[u8]| visit(Solution::new(puzzle, Values::from_slice(values)));
        self.run(puzzle, |backend, budget| backend.for_each_solution(puzzle, budget, &mut visit))
    }

    /// Searches for up to `limit` solutions, and returns all that is then known.
    pub fn search(&mut self, puzzle: &Puzzle, limit: Option<u64>) -> Outcome {
        match limit.unwrap_or(u64::MAX) {
            0 => Outcome::unsearched(Ok(Count::AtLeast(0))),
            limit => self.run(puzzle, |backend, budget| backend.search(puzzle, limit, budget)),
        }
    }

    /// What each rule or constraint of the engine did in all searches so far.
    /// Empty unless the solver is [profiled](SolverBuilder::profile).
    pub fn propagator_statistics(&self) -> Vec<PropagatorStatistics> {
        self.engine.statistics()
    }

    /// The budget of work that starts now.
    pub(crate) fn budget(&self) -> Budget {
        self.settings.budget()
    }

    /// As [`search`](Self::search), as one of many within a `budget`.
    pub(crate) fn search_by(
        &mut self,
        puzzle: &Puzzle,
        limit: u64,
        budget: &Budget,
    ) -> Result<Outcome, SolveError> {
        if budget.is_spent() {
            Err(budget.reason())
        } else {
            Ok(self.backend(puzzle)?.search(puzzle, limit, budget))
        }
    }

    /// As [`search`](Self::search), or `None` if the engine needs more than `nodes`, which depends
    /// on the puzzle alone. It is an error only if `budget` is spent.
    pub(crate) fn search_within(
        &mut self,
        puzzle: &Puzzle,
        limit: u64,
        nodes: Option<u64>,
        budget: &Budget,
    ) -> Result<Option<Outcome>, SolveError> {
        let budget = Budget { nodes, cancel: budget.cancel.clone(), ..*budget };
        let outcome = self.backend(puzzle)?.search(puzzle, limit, &budget);
        match outcome.count {
            Ok(_) => Ok(Some(outcome)),
            Err(_) if budget.is_spent() => Err(budget.reason()),
            Err(_) => Ok(None),
        }
    }

    /// Up to `limit` solutions, or `None` if the engine needs more than `nodes`.
    pub(crate) fn solutions_within(
        &mut self,
        puzzle: &Puzzle,
        limit: usize,
        nodes: u64,
        budget: &Budget,
    ) -> Result<Option<Vec<Solution>>, SolveError> {
        let (budget, mut all) =
            (Budget { nodes: Some(nodes), cancel: budget.cancel.clone(), ..*budget }, Vec::new());
        let outcome = self.backend(puzzle)?.for_each_solution(puzzle, &budget, &mut |values| {
            all.push(Solution::new(puzzle, Values::from_slice(values)));
            if all.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if budget.is_spent() { Err(budget.reason()) } else { Ok(outcome.count.ok().map(|_| all)) }
    }

    fn run(&mut self, puzzle: &Puzzle, search: impl FnOnce(&mut dyn Backend, &Budget) -> Outcome) -> Outcome {
        let budget = self.settings.budget();
        match self.backend(puzzle) {
            Ok(_) if budget.is_cancelled() => Outcome::unsearched(Err(SolveError::Cancelled)),
            Ok(backend) => search(backend, &budget),
            Err(error) => Outcome::unsearched(Err(error)),
        }
    }

    #[inline]
    pub(crate) fn uses_kernel(&self, puzzle: &Puzzle) -> bool {
        let wanted = match self.settings.strategy {
            Strategy::Auto => self.settings.rules.is_none() && self.settings.order == Order::Auto,
            strategy => strategy == Strategy::Kernel,
        };
        wanted && puzzle.geometry().is_classic() && !puzzle.has_variants()
    }

    fn backend(&mut self, puzzle: &Puzzle) -> Result<&mut dyn Backend, SolveError> {
        if self.uses_kernel(puzzle) {
            Ok(&mut self.classic)
        } else if self.settings.strategy == Strategy::Kernel
            || self.settings.strategy == Strategy::Dlx && puzzle.has_constraints()
        {
            Err(SolveError::Unsupported(self.settings.strategy))
        } else if self.settings.strategy == Strategy::Dlx {
            Ok(&mut self.dlx)
        } else {
            Ok(&mut self.engine)
        }
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("settings", &self.settings).finish_non_exhaustive()
    }
}
