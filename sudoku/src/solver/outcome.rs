use std::fmt;
use std::ops::AddAssign;

use super::Strategy;
use crate::grid::Solution;

/// Whether a puzzle has no solution, one, or more.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    /// It has none.
    Impossible,
    /// It has this one only.
    Unique(Solution),
    /// It has this one and at least one other.
    Multiple(Solution),
}

impl Answer {
    /// A solution, whether or not it is the only one.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Impossible => None,
            Self::Unique(solution) | Self::Multiple(solution) => Some(solution),
        }
    }
}

/// A number of solutions. It displays as `3`, or as `3+` for a lower bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Count {
    /// There are no others.
    Exactly(u64),
    /// The search reached its limit, so there may be others.
    AtLeast(u64),
}

impl Count {
    /// The number of solutions that were found.
    pub fn found(self) -> u64 {
        match self {
            Self::Exactly(found) | Self::AtLeast(found) => found,
        }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(found) => found.fmt(f),
            Self::AtLeast(found) => f.pad(&format!("{found}+")),
        }
    }
}

/// Why a search gave no answer. None of these says that the puzzle has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The time limit passed.
    #[error("time ran out")]
    Timeout,
    /// The cancellation token was set.
    #[error("the search was cancelled")]
    Cancelled,
    /// The chosen strategy does not apply to this size or kind of puzzle.
    #[error("the strategy `{0}` cannot solve this kind of puzzle")]
    Unsupported(Strategy),
    /// The engine refused what a variant posted. [`Grid::post_variants`](crate::model::Grid::post_variants)
    /// on a model of your own shows why.
    #[error("a variant posted a constraint that the engine refuses")]
    InvalidVariant,
}

/// The work that searching took, in the terms of [`arcwise::Statistics`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// The branches taken: each guess, and each opposite of one. The puzzle itself is not counted.
    pub nodes: u64,
    /// The nodes, or the puzzle itself, that proved to be dead ends.
    pub failures: u64,
    /// The decisions that had an alternative. With none, inference alone did the work.
    pub guesses: u64,
}

impl AddAssign for Statistics {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.nodes += other.nodes;
        self.failures += other.failures;
        self.guesses += other.guesses;
    }
}

/// All that one search found out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The number of solutions, or why it is unknown.
    pub count: Result<Count, SolveError>,
    /// The first solution found, even if the search was stopped afterwards.
    pub solution: Option<Solution>,
    /// The work that it took.
    pub statistics: Statistics,
}

impl Outcome {
    pub(super) fn unsearched(count: Result<Count, SolveError>) -> Self {
        Self { count, solution: None, statistics: Statistics::default() }
    }
}

impl Statistics {
    /// The effort of some searches of the engine together.
    pub(super) fn of(searches: &[arcwise::Statistics]) -> Self {
        let total = |part: fn(&arcwise::Statistics) -> u64| searches.iter().map(part).sum();
        Self {
            nodes: total(|own| own.nodes),
            failures: total(|own| own.failures),
            guesses: total(|own| own.guesses),
        }
    }
}
