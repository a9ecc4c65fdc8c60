//! Saying which clues of an impossible puzzle contradict each other.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use arcwise_sudoku::{Puzzle, Solver};

use crate::command::signals;

/// A diagnosis takes a thousand times as long as a solution, so a run makes only this many.
const MOST: usize = 100;
/// Only hard big grids need this long.
const PATIENCE: Duration = Duration::from_millis(500);

/// The end of the sentence "no solution", if the cause is found.
pub fn contradiction(puzzle: &Puzzle) -> Option<String> {
    static MADE: AtomicUsize = AtomicUsize::new(0);
    if MADE.fetch_add(1, Ordering::Relaxed) >= MOST {
        return None;
    }
    let solver = Solver::builder().timeout(PATIENCE).cancel(signals::cancel().clone()).build().ok()?;
    let cells = solver.conflicting_clues(puzzle).ok()??;
    let names: Vec<String> = cells.iter().map(ToString::to_string).collect();
    let what = if cells.iter().all(|&cell| puzzle.clue(cell).is_some()) { "clues" } else { "candidates" };
    Some(match &names[..] {
        [] => ": its rules contradict each other".into(),
        [name] => format!(": the rules leave no solution with what {name} holds"),
        _ => format!(": the {what} at {} contradict each other", names.join(", ")),
    })
}
