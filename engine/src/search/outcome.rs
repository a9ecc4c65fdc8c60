//! What a search reports.

use std::fmt;
use std::ops::AddAssign;

use crate::model::Solution;
use crate::propagation::Stopped;

/// The result of [`Solver::count`](crate::Solver::count). It displays as `3`, or as `3+` for a lower bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub enum Count {
    /// The search ran to its end.
    Exactly(u64),
    /// The search was stopped, so there may be more.
    AtLeast(u64, Stopped),
}

impl Count {
    /// The number of solutions that were found.
    pub fn found(self) -> u64 {
        match self {
            Self::Exactly(found) | Self::AtLeast(found, _) => found,
        }
    }

    /// The number of solutions.
    ///
    /// # Errors
    ///
    /// If the search was stopped, so that the number is not known.
    pub fn exact(self) -> Result<u64, Stopped> {
        match self {
            Self::Exactly(count) => Ok(count),
            Self::AtLeast(_, stopped) => Err(stopped),
        }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(found) => found.fmt(f),
            Self::AtLeast(found, _) => f.pad(&format!("{found}+")),
        }
    }
}

/// The result of [`Solver::best`](crate::Solver::best).
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Best {
    /// No solution is better than this one.
    Optimal(Solution),
    /// The best solution that was found before the search was stopped.
    Feasible(Solution, Stopped),
    /// There is no solution.
    Impossible,
    /// The search was stopped before it found a solution.
    Unknown(Stopped),
}

impl Best {
    /// From the last solution that a search found, and how it ended.
    pub(super) fn new(last: Option<Solution>, end: Result<(), Stopped>) -> Self {
        match (last, end) {
            (Some(best), Ok(())) => Self::Optimal(best),
            (Some(best), Err(stopped)) => Self::Feasible(best, stopped),
            (None, Ok(())) => Self::Impossible,
            (None, Err(stopped)) => Self::Unknown(stopped),
        }
    }

    pub(super) fn proved(self) -> Result<Option<Solution>, Stopped> {
        match self {
            Self::Optimal(solution) => Ok(Some(solution)),
            Self::Impossible => Ok(None),
            Self::Feasible(_, stopped) | Self::Unknown(stopped) => Err(stopped),
        }
    }

    /// The solution, optimal or not.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Optimal(solution) | Self::Feasible(solution, _) => Some(solution),
            Self::Impossible | Self::Unknown(_) => None,
        }
    }
}

/// Which of some suspects cannot hold together: the result of [`Solver::diagnose`](crate::Solver::diagnose)
/// and its kin. The suspects keep the order in which they were given.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Diagnosis<T> {
    /// There is a solution, so nothing is to blame.
    Satisfiable,
    /// These cannot all hold, but without any one of them the rest can.
    /// If there are none, the model has no solution even without the suspects.
    Minimal(Vec<T>),
    /// These cannot all hold. The search was stopped before it knew whether all are needed.
    Sufficient(Vec<T>, Stopped),
    /// The search was stopped before it knew whether there is a solution.
    Unknown(Stopped),
}

impl<T> Diagnosis<T> {
    pub(super) fn map<U>(self, label: impl FnMut(T) -> U) -> Diagnosis<U> {
        match self {
            Self::Satisfiable => Diagnosis::Satisfiable,
            Self::Minimal(blamed) => Diagnosis::Minimal(blamed.into_iter().map(label).collect()),
            Self::Sufficient(blamed, why) => {
                Diagnosis::Sufficient(blamed.into_iter().map(label).collect(), why)
            }
            Self::Unknown(why) => Diagnosis::Unknown(why),
        }
    }
}

/// The effort of one search. The terms mean the same at every level of inference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// The branches taken: each decision, and each opposite of one. The root is not counted.
    pub nodes: u64,
    /// The nodes, or the root, at which inference found a conflict.
    pub failures: u64,
    /// The decisions that had an alternative. With none, inference alone did the work.
    pub guesses: u64,
    /// The solutions found.
    pub solutions: u64,
    /// The runs of propagators.
    pub propagations: u64,
    /// The returns to the root.
    pub restarts: u64,
    /// The most decisions that were open at once.
    pub peak_depth: u64,
    /// The constraint checks. Where inference does not [cascade](crate::Inference::cascades) they are
    /// the textbook's: the tests of a constraint on a value for each of its variables. Elsewhere
    /// each run of a propagator counts as one.
    pub checks: u64,
    /// All the effort, in units of about one variable read. It is the same on every machine, but
    /// not in every release.
    pub work: u64,
}

impl Statistics {
    /// What a search has added since it stood at `earlier`.
    pub(super) fn since(self, earlier: Self) -> Self {
        Self {
            nodes: self.nodes - earlier.nodes,
            failures: self.failures - earlier.failures,
            guesses: self.guesses - earlier.guesses,
            solutions: self.solutions - earlier.solutions,
            propagations: self.propagations - earlier.propagations,
            restarts: self.restarts - earlier.restarts,
            peak_depth: self.peak_depth,
            checks: self.checks - earlier.checks,
            work: self.work - earlier.work,
        }
    }
}

impl AddAssign for Statistics {
    fn add_assign(&mut self, other: Self) {
        self.nodes += other.nodes;
        self.failures += other.failures;
        self.guesses += other.guesses;
        self.solutions += other.solutions;
        self.propagations += other.propagations;
        self.restarts += other.restarts;
        self.checks += other.checks;
        self.work += other.work;
        self.peak_depth = self.peak_depth.max(other.peak_depth);
    }
}
