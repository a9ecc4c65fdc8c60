use std::time::Duration;

use crate::propagation::Cancel;

/// When a search gives up. Each limit counts from the start of each search; by default there is none.
///
/// ```
/// use std::time::Duration;
/// use arcwise::{Count, Limits, Model, Stopped};
///
/// let mut model = Model::new();
/// model.int_vars(10, 0..=9);
/// let mut solver = model.solver()?;
/// solver.set_limits(Limits::new().timeout(Duration::from_secs(60)).solutions(100));
/// assert_eq!(solver.count(), Count::AtLeast(100, Stopped::SolutionLimit));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    pub(super) time: Option<Duration>,
    pub(super) nodes: Option<u64>,
    pub(super) work: Option<u64>,
    pub(super) solutions: Option<u64>,
    pub(super) gap: Option<f64>,
    pub(super) cancel: Option<Cancel>,
}

impl Limits {
    /// No limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops after this much wall-clock time, in the middle of a propagation too.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { time: Some(timeout), ..self }
    }

    /// Stops rather than visit more [nodes](crate::Statistics::nodes) than this.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Stops once this much [work](crate::Statistics::work) is done, in the middle of a propagation
    /// too. Unlike a timeout it needs no clock, and on one thread it stops at the same point every time.
    /// While [tactics](crate::Tactic) take turns, it stops at the end of a turn.
    pub fn work(self, work: u64) -> Self {
        Self { work: Some(work), ..self }
    }

    /// Stops once this many solutions are found, whether or not there are more.
    pub fn solutions(self, solutions: u64) -> Self {
        Self { solutions: Some(solutions), ..self }
    }

    /// Stops optimising once the [gap](crate::Solver::gap) is at most this: 0.01 is one percent.
    /// Of several objectives it applies to the last, when the others are proved best.
    pub fn gap(self, gap: f64) -> Self {
        Self { gap: Some(gap), ..self }
    }

    /// Stops when `token` is cancelled.
    pub fn cancel(self, token: Cancel) -> Self {
        Self { cancel: Some(token), ..self }
    }
}
