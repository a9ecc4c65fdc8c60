//! What `hint`, `explain` and `rate` share: their options, and how steps are printed.

mod diagram;
pub mod drawn;
pub mod json;
mod options;
pub mod text;

use arcwise_sudoku::logic::LogicError;
use arcwise_sudoku::{Answer, Puzzle, SolverBuilder};

pub use options::StepOptions;

use crate::command::results::MULTIPLE;
use crate::command::stream::Reply;

/// Says why a puzzle got no steps or rating. Returns the word for it, unless nothing is to be printed.
pub fn refusal(
    error: LogicError,
    puzzle: &Puzzle,
    builder: &SolverBuilder,
    reply: &mut Reply<'_, '_>,
) -> Option<&'static str> {
    match error {
        LogicError::Stopped(error) => reply.stopped(error),
        LogicError::Finished => Some("finished"),
        LogicError::Multiple => {
            reply.warn("have more than one solution", error);
            Some(MULTIPLE)
        }
        _ => {
            if let Some(mistake) = lost_candidate(puzzle, builder) {
                reply.warn("have wrong pencil marks", mistake);
            }
            Some(reply.impossible(puzzle))
        }
    }
}

/// Names the first cell whose pencil marks lack the digit that the clues alone give it.
fn lost_candidate(puzzle: &Puzzle, builder: &SolverBuilder) -> Option<String> {
    let mut clues = puzzle.has_pencil_marks().then(|| puzzle.clone())?;
    let cells = puzzle.geometry().cells();
    cells.iter().for_each(|&cell| clues.set_clue(cell, puzzle.clue(cell)));
    let Answer::Unique(solution) = builder.build().ok()?.solve(&clues).ok()? else { return None };
    let cell = cells.iter().find(|&&cell| !puzzle.candidates(cell).contains(solution.digit(cell)))?;
    Some(format!("the pencil marks of {cell} lack its true digit"))
}
