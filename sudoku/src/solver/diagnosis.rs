//! Which clues make a puzzle impossible.

use arcwise::{Diagnosis, Model};

use super::engine::{limits, post_variants};
use super::{SolveError, Solver};
use crate::grid::{Cell, Puzzle};
use crate::model::Grid;
use crate::rules::Rules;

impl Solver {
    /// The cells whose clues, or pencil marks, contradict each other, in reading order.
    /// `None` if the puzzle has a solution; no cell if its rules alone allow none.
    ///
    /// Without any one of these clues, the others have a solution. That takes a search for each.
    /// If the time runs out once a contradiction is known, some of its clues may be spare.
    ///
    /// ```
    /// use arcwise_sudoku::{Puzzle, Solver};
    ///
    /// // r1c3 and r1c4 need a 3 between them, but their box has one.
    /// let puzzle: Puzzle = "12....3.4.......".parse()?;
    /// let cells = Solver::new().conflicting_clues(&puzzle)?.expect("it has no solution");
    /// assert_eq!(Vec::from_iter(cells.iter().map(|cell| cell.to_string())), ["r1c1", "r1c2", "r2c3"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the search is stopped before it finds a solution or a contradiction, or a variant is invalid.
    pub fn conflicting_clues(&self, puzzle: &Puzzle) -> Result<Option<Vec<Cell>>, SolveError> {
        let budget = self.budget();
        let (mut model, cells) = (Model::new(), puzzle.geometry().cells());
        let grid = Grid::new(&mut model, puzzle.geometry());
        grid.post_rules(&mut model, &Rules::default());
        post_variants(&mut model, &grid, puzzle, false, &budget)?;
        for &cell in cells {
            let allowed = puzzle.candidates(cell);
            grid.lacks(cell, puzzle.geometry().digits() - allowed)
                .for_each(|atom| model.post_named(cell.to_string(), atom));
        }
        match model.diagnose(&limits(&budget)).map_err(|_| SolveError::InvalidVariant)? {
            Diagnosis::Satisfiable => Ok(None),
            Diagnosis::Unknown(_) => Err(budget.reason()),
            Diagnosis::Minimal(names) | Diagnosis::Sufficient(names, _) => Ok(Some(
                cells.iter().copied().filter(|cell| names.contains(&cell.to_string().as_str())).collect(),
            )),
        }
    }
}
