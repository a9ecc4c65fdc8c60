//! What a search reports.

use std::fmt;
use std::ops::AddAssign;

use super::Solution;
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
    /// The solution, optimal or not.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Optimal(solution) | Self::Feasible(solution, _) => Some(solution),
            Self::Impossible | Self::Unknown(_) => None,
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
}

impl AddAssign for Statistics {
    fn add_assign(&mut self, other: Self) {
        self.nodes += other.nodes;
        self.failures += other.failures;
        self.guesses += other.guesses;
        self.solutions += other.solutions;
        self.propagations += other.propagations;
        self.restarts += other.restarts;
        self.peak_depth = self.peak_depth.max(other.peak_depth);
    }
}
