//! Fewer clues than digging leaves: exchanging one clue for another now and then makes a third spare.

use super::random::Random;
use crate::grid::{Cell, Puzzle};
use crate::solver::{Budget, SolveError, Solver, completions};

const EXCHANGES: usize = 400;

/// Walks from `puzzle`, which has one solution, until it has no more than `most` clues or a fixed effort is spent.
pub(super) fn thin(
    puzzle: &mut Puzzle,
    most: usize,
    solver: &mut Solver,
    random: &mut Random,
    budget: &Budget,
) -> Result<(), SolveError> {
    for _ in 0..EXCHANGES {
        let cells = puzzle.geometry().cells().iter().copied();
        let (mut clues, blanks): (Vec<Cell>, Vec<Cell>) =
            cells.partition(|&cell| puzzle.clue(cell).is_some());
        if clues.len() <= most {
            break;
        }
        random.shuffle(&mut clues);
        let mut trial = puzzle.clone();
        trial.set_clue(clues[0], None);
        let others = completions(solver, &trial, &blanks, budget)?;
        if let Some(&(cell, digit)) = others.get(random.below(others.len())) {
            trial.set_clue(cell, Some(digit));
            solver.drop_spare_clues(&mut trial, clues[1..].iter().copied(), budget)?;
            *puzzle = trial;
        }
    }
    Ok(())
}
