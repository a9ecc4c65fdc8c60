//! The digits that each cell takes in some solution.

use super::{SolveError, Solver};
use crate::grid::{DigitSet, Puzzle};

impl Solver {
    /// A grid whose pencil marks are the digits that each cell takes in at least one solution, or
    /// `None` if there is none. It has no clues and no variants. The time limit is for the whole.
    ///
    /// ```
    /// use arcwise_sudoku::{Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = ".2.4.4.221434321".parse()?;
    /// let marks = Solver::new().candidates(&puzzle)?.expect("it has two solutions");
    /// let loose = puzzle.geometry().cells().iter().filter(|&&cell| marks.candidates(cell).len() > 1);
    /// assert_eq!(loose.count(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn candidates(&mut self, puzzle: &Puzzle) -> Result<Option<Puzzle>, SolveError> {
        let (budget, cells) = (self.budget(), puzzle.geometry().cells());
        let mut seen = vec![DigitSet::EMPTY; cells.len()];
        // Adds the first solution of `trial` to those seen, and counts up to `limit`.
        let mut probe = |trial: &Puzzle, limit: u64, seen: &mut [DigitSet]| {
            let outcome = self.search_by(trial, limit, &budget)?;
            if let Some(solution) = &outcome.solution {
                cells.iter().for_each(|&cell| seen[cell.index()].insert(solution.digit(cell)));
            }
            outcome.count.map(|count| count.found())
        };
        match probe(puzzle, 2, &mut seen)? {
            0 => return Ok(None),
            1 => return Ok(Some(puzzle.with_only_marks(seen))),
            _ => {}
        }
        // What is settled for one cell narrows the searches for the next.
        let mut narrowed = puzzle.clone();
        for &cell in cells {
            loop {
                let mut trial = narrowed.clone();
                trial.restrict(cell, puzzle.candidates(cell) - seen[cell.index()]);
                if trial.candidates(cell).is_empty() || probe(&trial, 1, &mut seen)? == 0 {
                    break;
                }
            }
            narrowed.restrict(cell, seen[cell.index()]);
        }
        Ok(Some(puzzle.with_only_marks(seen)))
    }
}
