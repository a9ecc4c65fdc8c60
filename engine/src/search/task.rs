//! A search as a value, which runs in slices.

use super::outcome::Statistics;
use super::pursuit::Goal;
use super::runner::Run;
use super::solver::Solver;
use crate::model::Solution;
use crate::propagation::Stopped;

/// A search that runs for a budget of work, pauses and goes on, with no clock and no thread.
///
/// Where it pauses changes nothing: it finds the same solutions in the same order, with the same
/// statistics, as the solver would have on one thread. The solver's limits apply to the whole task.
///
/// ```
/// use arcwise::constraints::AllDifferent;
/// use arcwise::{Model, Progress};
///
/// let mut model = Model::new();
/// let vars = model.int_vars(6, 1..=6);
/// model.post(AllDifferent::new(&vars));
///
/// let mut task = model.solver()?.into_count();
/// while task.run(10_000)? == Progress::Paused {
///     println!("{} so far", task.found());
/// }
/// assert_eq!(task.found(), 720);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a task searches only while it is run"]
pub struct Task {
    solver: Solver,
    run: Run,
    end: Option<Result<(), Stopped>>,
}

/// Why [`Task::run`] returned. Treat a reason that you do not know as a pause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
#[non_exhaustive]
pub enum Progress {
    /// It found this solution. There may be more, or better ones.
    Found(Solution),
    /// The budget is spent.
    Paused,
    /// There is no further solution, so with an objective the last was optimal.
    Finished,
}

impl Solver {
    /// The search of [`solutions`](Self::solutions) as a task: it finds every solution, or with an
    /// objective better and better ones.
    pub fn into_solutions(self) -> Task {
        let goal = self.runner.listing_goal();
        Task::new(self, goal)
    }

    /// The search of [`count`](Self::count) as a task. It does not return for each solution.
    pub fn into_count(self) -> Task {
        Task::new(self, Goal::Count)
    }
}

impl Task {
    fn new(mut solver: Solver, goal: Goal) -> Self {
        let run = solver.runner.start(goal);
        Self { solver, run, end: None }
    }

    /// Searches on the caller's thread until there is a solution to show, or for about this much
    /// [work](Statistics::work). Any budget above 0 makes progress. It may be overrun by one run of
    /// a propagator or one analysis of a conflict, by one turn of a [tactic](crate::Tactic),
    /// or where inference does not cascade by one node.
    ///
    /// Once the search has ended, every call says the same.
    ///
    /// # Errors
    ///
    /// If one of the solver's [limits](Solver::set_limits) has ended the search.
    pub fn run(&mut self, work: u64) -> Result<Progress, Stopped> {
        if let Some(end) = self.end {
            return end.map(|()| Progress::Finished);
        }
        let runner = &mut self.solver.runner;
        let limit = runner.limits.work.unwrap_or(u64::MAX);
        runner.core.pause_after(work.min(limit.saturating_sub(runner.core.work())));
        let end = match runner.advance(&mut self.run) {
            Ok(Some(solution)) => return Ok(Progress::Found(solution)),
            Err(Stopped::WorkLimit) if runner.core.work() < limit => return Ok(Progress::Paused),
            end => end.map(drop),
        };
        self.end = Some(end);
        end.map(|()| Progress::Finished)
    }

    /// The number of solutions so far.
    pub fn found(&self) -> u64 {
        self.run.found
    }

    /// The [bound](Solver::bound) so far.
    pub fn bound(&self) -> Option<i64> {
        self.solver.bound()
    }

    /// The [gap](Solver::gap) so far.
    pub fn gap(&self) -> Option<f64> {
        self.solver.gap()
    }

    /// The effort so far.
    pub fn statistics(&self) -> Statistics {
        self.solver.statistics()
    }

    /// Gives up the search, if it has not ended, and gives the solver back for others.
    pub fn into_solver(self) -> Solver {
        self.solver
    }
}
