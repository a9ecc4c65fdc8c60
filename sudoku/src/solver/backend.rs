//! What a way of solving must provide.

use std::ops::ControlFlow;

use arcwise::Cancel;

use super::{Outcome, SolveError};
use crate::clock::Instant;
use crate::grid::Puzzle;

/// A way of solving. Clashing clues and cells without candidates are a count of 0.
pub(super) trait Backend: Send {
    /// Looks for up to `limit` solutions, at least 1, and keeps the first.
    fn search(&mut self, puzzle: &Puzzle, limit: u64, budget: &Budget) -> Outcome;

    /// Shows `visit` each solution's digits. If it breaks, the count is a lower bound.
    fn for_each_solution(
        &mut self,
        puzzle: &Puzzle,
        budget: &Budget,
        visit: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Outcome;
}

/// When a search must give up.
pub(crate) struct Budget {
    pub(super) deadline: Option<Instant>,
    pub(super) cancel: Option<Cancel>,
    /// Only the engine heeds this.
    pub(super) nodes: Option<u64>,
}

impl Budget {
    pub(crate) fn new(deadline: Option<Instant>, cancel: Option<Cancel>) -> Self {
        Self { deadline, cancel, nodes: None }
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.is_cancelled() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Why a search that gave up did so.
    pub(crate) fn reason(&self) -> SolveError {
        if self.is_cancelled() { SolveError::Cancelled } else { SolveError::Timeout }
    }
}
