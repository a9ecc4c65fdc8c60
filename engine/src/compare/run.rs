//! One contender's work on one instance.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use crate::clock::Instant;
use crate::{Best, Count, Solver, Statistics, Stopped};

/// What every contender is asked to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Find a solution, and an optimal one if the model has an objective.
    #[default]
    Solve,
    /// Count the solutions, up to the [limit](crate::Limits::solutions) if there is one.
    Count,
}

/// What a run found out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// There are this many solutions, which may be none.
    Exactly(u64),
    /// It found as many solutions as it was asked for, and there may be more.
    AtLeast(u64),
    /// This is the best value of the objective.
    Optimum(i64),
    /// It gave up.
    Stopped(Stopped),
    /// The contender does not apply to the instance.
    Unsupported,
}

impl Answer {
    /// The fewest and the most solutions that this answer allows, if it settles the instance.
    fn solutions(self) -> Option<(u64, u64)> {
        match self {
            Self::Exactly(count) => Some((count, count)),
            Self::AtLeast(count) => Some((count, u64::MAX)),
            Self::Optimum(_) => Some((1, u64::MAX)),
            Self::Stopped(_) | Self::Unsupported => None,
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |count| if count == 1 { "" } else { "s" };
        match *self {
            Self::Exactly(0) => f.write_str("no solution"),
            Self::Exactly(count) => write!(f, "{count} solution{}", plural(count)),
            Self::AtLeast(count) => write!(f, "at least {count} solution{}", plural(count)),
            Self::Optimum(value) => write!(f, "an optimum of {value}"),
            Self::Stopped(stopped) => stopped.fmt(f),
            Self::Unsupported => f.write_str("unsupported"),
        }
    }
}

/// What one contender found on one instance, and what that took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Run {
    /// What it found.
    pub answer: Answer,
    /// The wall-clock time of the search.
    pub time: Duration,
    /// The effort of the search.
    pub statistics: Statistics,
    solution: Option<u64>,
    reached: Option<i64>,
}

impl Run {
    /// A run made elsewhere, for [`Comparison::record`](super::Comparison::record).
    pub fn new(answer: Answer, time: Duration, statistics: Statistics) -> Self {
        Self { answer, time, statistics, solution: None, reached: None }
    }

    /// Keeps a hash of the solution. Runs that each found exactly one must then agree on it.
    pub fn solution(self, solution: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        solution.hash(&mut hasher);
        Self { solution: Some(hasher.finish()), ..self }
    }

    /// The optimum, or the best objective that it had found when it was stopped.
    pub fn best_objective(&self) -> Option<i64> {
        if let Answer::Optimum(optimum) = self.answer { Some(optimum) } else { self.reached }
    }

    pub(super) fn is_detailed(&self) -> bool {
        self.reached.is_some() || self.statistics.checks > 0 || self.statistics.propagations > 0
    }

    /// Whether it reached its goal. Proving that there is no solution does.
    pub fn is_solved(&self) -> bool {
        self.answer.solutions().is_some()
    }

    pub(super) fn measure(solver: &mut Solver, goal: Goal) -> Self {
        let (start, mut reached) = (Instant::now(), None);
        let answer = match goal {
            Goal::Count => match solver.count() {
                Count::Exactly(count) => Answer::Exactly(count),
                Count::AtLeast(count, Stopped::SolutionLimit) => Answer::AtLeast(count),
                Count::AtLeast(_, stopped) => Answer::Stopped(stopped),
            },
            Goal::Solve => match solver.best() {
                Best::Optimal(best) => best.objective().map_or(Answer::AtLeast(1), Answer::Optimum),
                Best::Impossible => Answer::Exactly(0),
                Best::Unknown(stopped) => Answer::Stopped(stopped),
                Best::Feasible(best, stopped) => {
                    reached = best.objective();
                    Answer::Stopped(stopped)
                }
            },
        };
        Self { reached, ..Self::new(answer, start.elapsed(), solver.statistics()) }
    }

    pub(super) fn contradicts(&self, other: &Self) -> bool {
        match (self.answer, other.answer) {
            (Answer::Optimum(ours), Answer::Optimum(theirs)) => ours != theirs,
            (Answer::Exactly(1), Answer::Exactly(1)) => {
                self.solution.zip(other.solution).is_some_and(|(ours, theirs)| ours != theirs)
            }
            (ours, theirs) => {
                ours.solutions().zip(theirs.solutions()).is_some_and(|(a, b)| a.0 > b.1 || b.0 > a.1)
            }
        }
    }
}
