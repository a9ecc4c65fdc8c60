//! Clues in given cells. Few such puzzles have one solution, so a clue at a time is changed to leave fewer.

use super::random::Random;
use crate::grid::{Cell, Puzzle, Solution};
use crate::solver::{Budget, SolveError, Solver, options};

const CHANGES_PER_CLUE: usize = 30;
/// Puzzles with more solutions than this count as equal: on the kernel, and on the engine.
const MOST_COUNTED: [u64; 2] = [20_000, 500];
const NODES_PER_SOLUTION: u64 = 40;

/// `template` with clues in `cells`, at first those of `start`, unless a fixed effort leaves several solutions.
pub(super) fn fitted(
    template: &Puzzle,
    cells: &[Cell],
    start: &Solution,
    solver: &mut Solver,
    random: &mut Random,
    budget: &Budget,
) -> Result<Option<(Puzzle, Solution)>, SolveError> {
    let (mut puzzle, most) = (template.clone(), MOST_COUNTED[usize::from(!solver.uses_kernel(template))]);
    cells.iter().for_each(|&cell| puzzle.set_clue(cell, Some(start.digit(cell))));
    let mut count = |puzzle: &Puzzle, limit: u64| -> Result<(u64, Option<Solution>), SolveError> {
        let outcome = solver.search_within(puzzle, limit, Some(NODES_PER_SOLUTION * most), budget)?;
        let counted = outcome.and_then(|outcome| Some((outcome.count.ok()?.found(), outcome.solution)));
        if budget.is_spent() { Err(budget.reason()) } else { Ok(counted.unwrap_or((limit, None))) }
    };
    let mut least = count(&puzzle, most)?;
    for _ in 0..CHANGES_PER_CLUE * cells.len() {
        if least.0 == 1 {
            break;
        }
        let (cell, mut trial) = (cells[random.below(cells.len())], puzzle.clone());
        trial.set_clue(cell, None);
        let mut digits = Vec::from_iter(options(&trial, cell) & template.candidates(cell));
        random.shuffle(&mut digits);
        // A tie is taken too, or the search would soon be stuck.
        for digit in digits.into_iter().filter(|&digit| Some(digit) != puzzle.clue(cell)).collect::<Vec<_>>()
        {
            trial.set_clue(cell, Some(digit));
            let found = count(&trial, (least.0 + 1).min(most))?;
            if (1..=least.0).contains(&found.0) {
                least = found;
                puzzle.set_clue(cell, Some(digit));
            }
        }
    }
    Ok(least.1.filter(|_| least.0 == 1).map(|solution| (puzzle, solution)))
}
