use std::time::Duration;

use arcwise::Cancel;

use super::{Budget, Classic, Dlx, Engine, Solver};
use crate::clock::Instant;
use crate::kernel::Kernel;
use crate::named::named_enum;
use crate::rules::Rules;
use crate::simd::Simd;

named_enum! {
    /// How a [`Solver`] searches. Every strategy finds the same set of solutions.
    #[derive(Default)]
    pub enum Strategy {
        /// The fastest one for each puzzle, or `rules` if rules or an order are chosen.
        #[default]
        Auto = "auto",
        /// The vectorised kernel, for classic 9×9 puzzles only.
        Kernel = "kernel",
        /// The engine, with the chosen [`Rules`].
        Rules = "rules",
        /// The engine, with an arc-consistent alldifferent on each house.
        Mac = "mac",
        /// The engine, with arc consistency on `≠` between each pair of peers.
        MacBinary = "mac-binary",
        /// The engine, pruning only the peers of the cell just assigned.
        ForwardChecking = "forward-checking",
        /// The engine, checking each assignment against the earlier ones.
        Backtrack = "backtrack",
        /// As `mac`, and at every node each candidate is tried.
        Probing = "probing",
        /// As `rules`, and it learns from each conflict.
        Learning = "learning",
        /// Knuth's Dancing Links, as a baseline. It knows only houses.
        Dlx = "dlx",
    }
}

named_enum! {
    /// Where the engine guesses next. A named order tries the cell's lowest digit first.
    #[derive(Default)]
    pub enum Order {
        /// `most-effect` for `rules`, the engine's own for `learning`, or else `smallest-domain`.
        #[default]
        Auto = "auto",
        /// The first open cell.
        Input = "input",
        /// The first cell with the fewest candidates.
        SmallestDomain = "smallest-domain",
        /// The cell with the fewest candidates per conflict of its constraints.
        DomWdeg = "dom-wdeg",
        /// The choice of [`MostEffect`](crate::model::MostEffect).
        MostEffect = "most-effect",
    }
}

/// Why a [`Solver`] could not be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The processor cannot run the chosen instruction set.
    #[error("this processor lacks the chosen instruction set")]
    UnsupportedSimd,
}

/// The settings of a [`Solver`]. One builder can make a solver for each thread.
///
/// ```
/// use std::time::Duration;
/// use arcwise_sudoku::{Geometry, Puzzle, SolveError, Solver};
///
/// let mut solver = Solver::builder().timeout(Duration::from_millis(10)).build()?;
/// let empty = Puzzle::new(Geometry::classic());
/// assert_eq!(solver.count(&empty, None), Err(SolveError::Timeout));
/// # Ok::<(), arcwise_sudoku::SetupError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SolverBuilder {
    pub(super) strategy: Strategy,
    pub(super) rules: Option<Rules>,
    pub(super) order: Order,
    pub(super) profile: bool,
    pub(super) threads: usize,
    pub(super) simd: Simd,
    guesses_singly: bool,
    timeout: Option<Duration>,
    cancel: Option<Cancel>,
}

impl SolverBuilder {
    /// Chooses how to search.
    pub fn strategy(self, strategy: Strategy) -> Self {
        Self { strategy, ..self }
    }

    /// Chooses the techniques of [`Strategy::Rules`], and their order.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules: Some(rules), ..self }
    }

    /// Chooses where the engine's strategies guess.
    pub fn order(self, order: Order) -> Self {
        Self { order, ..self }
    }

    /// Keeps [`Solver::propagator_statistics`]. Timing each run of a rule slows the search.
    pub fn profile(self, profile: bool) -> Self {
        Self { profile, ..self }
    }

    /// Chooses the instruction set of the kernel, and of the rules on grids up to 9×9.
    pub fn simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// Lets the search of one hard grid beyond 16×16 use up to two threads. No result depends on it.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Has the kernel find the same first solution as release 0.1.0, so that a seed keeps its puzzles.
    pub(crate) fn guess_singly(self) -> Self {
        Self { guesses_singly: true, ..self }
    }

    /// Limits the time spent on each puzzle.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Stops every search once this token is cancelled.
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// Makes a solver with these settings.
    ///
    /// # Errors
    ///
    /// If the processor lacks the chosen instruction set.
    pub fn build(&self) -> Result<Solver, SetupError> {
        let mut kernel = Kernel::new(self.simd).ok_or(SetupError::UnsupportedSimd)?;
        if self.guesses_singly {
            kernel.guess_singly();
        }
        Ok(Solver {
            settings: self.clone(),
            classic: Classic::new(kernel),
            dlx: Dlx::default(),
            engine: Engine::new(self),
        })
    }

    /// The budget of a search that starts now.
    pub(super) fn budget(&self) -> Budget {
        Budget::new(self.timeout.and_then(|timeout| Instant::now().checked_add(timeout)), self.cancel.clone())
    }
}
