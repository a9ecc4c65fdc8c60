//! A puzzle's search as a value, which runs in slices.

use std::fmt;

use super::engine::{Kept, build};
use super::{SolveError, Solver, Statistics, Strategy};
use crate::grid::{Puzzle, Solution};
use crate::model::Grid;

/// A search for a puzzle's solutions that runs for a budget of work, pauses and goes on, with no
/// clock and no thread. Where it pauses changes neither its solutions nor its statistics.
///
/// ```
/// use arcwise_sudoku::{Geometry, Progress, Puzzle, Solver};
///
/// let mut task = Solver::new().task(&Puzzle::new(Geometry::new(4)?))?;
/// while task.run(10_000)? != Progress::Finished {
///     println!("{} so far", task.found());
/// }
/// assert_eq!(task.found(), 288);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "a task searches only while it is run"]
pub struct Task {
    puzzle: Puzzle,
    grid: Grid,
    search: arcwise::Task,
}

/// Why [`Task::run`] returned. Treat a reason that you do not know as a pause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
#[non_exhaustive]
pub enum Progress {
    /// It found this solution. There may be more.
    Found(Solution),
    /// The budget is spent.
    Paused,
    /// There is no further solution.
    Finished,
}

impl Solver {
    /// The search for the solutions of `puzzle` as a task. It runs on the engine, since the kernel
    /// and Dancing Links cannot pause. The solver's timeout counts from now.
    ///
    /// # Errors
    ///
    /// If one of those two strategies was chosen, or the engine cannot take this puzzle.
    pub fn task(&self, puzzle: &Puzzle) -> Result<Task, SolveError> {
        if let strategy @ (Strategy::Kernel | Strategy::Dlx) = self.settings.strategy {
            return Err(SolveError::Unsupported(strategy));
        }
        let budget = self.settings.budget();
        let mut kept = build(&self.settings, puzzle.blank(), &budget)?;
        kept.pose(puzzle, &budget);
        let Kept { grid, solver, .. } = kept;
        Ok(Task { puzzle: puzzle.clone(), grid, search: solver.into_solutions() })
    }
}

impl Task {
    /// Searches until there is a solution to show, or for about this much
    /// [work](arcwise::Statistics::work). Any budget above 0 makes progress.
    ///
    /// # Errors
    ///
    /// If the solver's timeout or cancellation has ended the search.
    pub fn run(&mut self, work: u64) -> Result<Progress, SolveError> {
        match self.search.run(work) {
            Ok(arcwise::Progress::Found(found)) => {
                Ok(Progress::Found(Solution::new(&self.puzzle, self.grid.values(&found))))
            }
            Ok(arcwise::Progress::Finished) => Ok(Progress::Finished),
            Ok(_) => Ok(Progress::Paused),
            Err(arcwise::Stopped::Cancelled) => Err(SolveError::Cancelled),
            Err(_) => Err(SolveError::Timeout),
        }
    }

    /// The number of solutions so far.
    pub fn found(&self) -> u64 {
        self.search.found()
    }

    /// The effort so far.
    pub fn statistics(&self) -> Statistics {
        Statistics::of(&[self.search.statistics()])
    }
}

impl fmt::Debug for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Task").field("found", &self.found()).finish_non_exhaustive()
    }
}
