//! The kernel as a back end.

use std::ops::ControlFlow;

use super::{Backend, Budget, Count, Outcome, Statistics};
use crate::grid::{Puzzle, Solution, classic_values};
use crate::kernel::{Found, Kernel};

pub(super) struct Classic {
    kernel: Kernel,
    clues: Vec<[u8; 81]>,
    found: Vec<Found>,
}

impl Classic {
    pub(super) fn new(kernel: Kernel) -> Self {
        Self { kernel, clues: Vec::new(), found: Vec::new() }
    }

    /// Searches classic puzzles side by side, ignoring pencil marks.
    pub(super) fn search_together<'a>(
        &mut self,
        puzzles: impl Iterator<Item = &'a Puzzle>,
        limit: u64,
        budget: &Budget,
    ) {
        self.clues.clear();
        self.clues.extend(puzzles.filter_map(|puzzle| puzzle.values().first_chunk()));
        self.found.clear();
        if !self.clues.is_empty() {
            self.kernel.solve_batch(&self.clues, limit, &|| budget.is_spent(), &mut self.found);
        }
    }

    /// What [`search_together`](Self::search_together) found for a puzzle, if it finished it.
    #[inline]
    pub(super) fn finished(&self, index: usize, puzzle: &Puzzle, limit: u64) -> Option<Outcome> {
        let found = self.found.get(index).filter(|found| !found.stopped)?;
        Some(outcome(puzzle, found, found.count >= limit))
    }
}

impl Backend for Classic {
    fn search(&mut self, puzzle: &Puzzle, limit: u64, budget: &Budget) -> Outcome {
        let found = self.kernel.solve_candidates(&candidates(puzzle), limit, &|| budget.is_spent());
        within(budget, &found, outcome(puzzle, &found, found.count >= limit))
    }

    fn for_each_solution(
        &mut self,
        puzzle: &Puzzle,
        budget: &Budget,
        visit: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Outcome {
        let mut flow = ControlFlow::Continue(());
        let found =
            self.kernel.for_each_solution(&candidates(puzzle), &|| budget.is_spent(), &mut |digits| {
                flow = visit(digits);
                flow
            });
        let outcome = outcome(puzzle, &found, flow.is_break());
        if flow.is_break() { outcome } else { within(budget, &found, outcome) }
    }
}

fn candidates(puzzle: &Puzzle) -> [u16; 81] {
    let cells = puzzle.geometry().cells();
    std::array::from_fn(|i| puzzle.candidates(cells[i]).bits() as u16)
}

#[inline]
fn outcome(puzzle: &Puzzle, found: &Found, at_limit: bool) -> Outcome {
    let &Found { count, guesses, failures, .. } = found;
    Outcome {
        count: Ok(if at_limit { Count::AtLeast(count) } else { Count::Exactly(count) }),
        solution: (count > 0).then(|| Solution::new(puzzle, classic_values(&found.solution, |digit| digit))),
        // Every node ends in a guess, a failure or a solution, and so does the root, which is none.
        statistics: Statistics { nodes: (guesses + failures + count).saturating_sub(1), failures, guesses },
    }
}

fn within(budget: &Budget, found: &Found, outcome: Outcome) -> Outcome {
    if found.stopped { Outcome { count: Err(budget.reason()), ..outcome } } else { outcome }
}
