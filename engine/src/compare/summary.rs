//! One contender's totals.

use std::time::Duration;

use super::run::{Answer, Run};
use crate::Statistics;

/// What one contender did on all the instances that it supports.
///
/// Stopped runs are never left out. They add what they had spent, so with any of them the totals
/// are lower bounds, and they rank as slower than every solved run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The runs that [reached their goal](Run::is_solved).
    pub solved: usize,
    /// The runs that gave up at a limit.
    pub stopped: usize,
    /// The instances that the contender does not apply to.
    pub unsupported: usize,
    /// The solved runs that made no guess.
    pub without_guess: usize,
    /// The sum of the times.
    pub total_time: Duration,
    /// The median time: a lower bound if half or more of the runs were stopped.
    pub median_time: Duration,
    /// The longest time.
    pub worst_time: Duration,
    /// The sum of the efforts.
    pub statistics: Statistics,
}

impl Summary {
    pub(super) fn of<'a>(runs: impl Iterator<Item = &'a Run>) -> Self {
        let mut summary = Self::default();
        let mut times = Vec::new();
        for run in runs {
            if run.answer == Answer::Unsupported {
                summary.unsupported += 1;
                continue;
            }
            summary.solved += usize::from(run.is_solved());
            summary.stopped += usize::from(!run.is_solved());
            summary.without_guess += usize::from(run.is_solved() && run.statistics.guesses == 0);
            summary.total_time = summary.total_time.saturating_add(run.time);
            summary.worst_time = summary.worst_time.max(run.time);
            summary.statistics += run.statistics;
            times.push((!run.is_solved(), run.time));
        }
        if let Some([(_, low), (_, high)]) = middle(&mut times) {
            summary.median_time = low.saturating_add(high) / 2;
        }
        summary
    }

    pub(super) fn attempted(&self) -> usize {
        self.solved + self.stopped
    }
}

/// Sorts `items`, and returns the two whose mean is the median.
pub(super) fn middle<T: Copy + Ord>(items: &mut [T]) -> Option<[T; 2]> {
    items.sort_unstable();
    Some([items[items.len().checked_sub(1)? / 2], items[items.len() / 2]])
}
