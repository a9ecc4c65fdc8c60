//! Many puzzles at once, which lets the kernel fill its vector lanes.

use super::{Outcome, Solver};
use crate::grid::Puzzle;

/// Enough to keep the lanes full, and few enough to stay in the cache.
const CHUNK: usize = 1024;

impl Solver {
    /// As [`search`](Self::search) on each puzzle in turn, but faster on classic ones.
    ///
    /// The work is done as the outcomes are taken, some hundreds of puzzles ahead at most.
    ///
    /// ```
    /// use arcwise_sudoku::{Count, Geometry, Puzzle, Solver};
    ///
    /// let puzzles = vec![Puzzle::new(Geometry::classic()); 100];
    /// for outcome in Solver::new().search_batch(&puzzles, Some(2)) {
    ///     assert_eq!(outcome.count, Ok(Count::AtLeast(2)));
    /// }
    /// ```
    pub fn search_batch<'a, I>(&mut self, puzzles: I, limit: Option<u64>) -> impl Iterator<Item = Outcome>
    where
        I: IntoIterator<Item = &'a Puzzle, IntoIter: Clone>,
    {
        Batch {
            solver: self,
            puzzles: puzzles.into_iter(),
            limit: limit.unwrap_or(u64::MAX),
            ahead: 0,
            taken: 0,
        }
    }
}

struct Batch<'s, I> {
    solver: &'s mut Solver,
    puzzles: I,
    limit: u64,
    /// How many of the puzzles to come the kernel has been offered.
    ahead: usize,
    /// How many of the kernel's results have been used.
    taken: usize,
}

impl<'a, I: Iterator<Item = &'a Puzzle> + Clone> Batch<'_, I> {
    #[inline]
    fn goes_together(&self, puzzle: &Puzzle) -> bool {
        self.limit > 0 && self.solver.uses_kernel(puzzle) && !puzzle.has_pencil_marks()
    }

    fn search_ahead(&mut self) {
        let chunk = self.puzzles.clone().take(CHUNK);
        let together: Vec<&Puzzle> = chunk.filter(|puzzle| self.goes_together(puzzle)).collect();
        let budget = self.solver.settings.budget();
        self.solver.classic.search_together(together.into_iter(), self.limit, &budget);
        (self.ahead, self.taken) = (CHUNK, 0);
    }
}

impl<'a, I: Iterator<Item = &'a Puzzle> + Clone> Iterator for Batch<'_, I> {
    type Item = Outcome;

    #[inline]
    fn next(&mut self) -> Option<Outcome> {
        if self.ahead == 0 {
            self.search_ahead();
        }
        let puzzle = self.puzzles.next()?;
        self.ahead -= 1;
        if self.goes_together(puzzle) {
            self.taken += 1;
            // The chunk shared one puzzle's time. Whatever that left open gets its own below.
            if let Some(outcome) = self.solver.classic.finished(self.taken - 1, puzzle, self.limit) {
                return Some(outcome);
            }
        }
        Some(self.solver.search(puzzle, Some(self.limit)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.puzzles.size_hint()
    }
}
