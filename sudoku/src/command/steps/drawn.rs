//! Steps as a picture or a page, which holds one puzzle.

use arcwise_sudoku::logic::{Explainer, LogicError};
use arcwise_sudoku::{Answer, Puzzle};

use super::{StepOptions, lost_candidate};
use crate::command::document::{self, Entry};
use crate::command::signals;
use crate::command::status::{Fatal, Status, say};

/// Writes the file that `draw` makes of the only puzzle, or says why it has made none.
pub fn run(
    options: &StepOptions,
    draw: impl FnOnce(&Entry, &mut Explainer) -> Result<Result<Vec<u8>, String>, Fatal>,
) -> Result<Status, Fatal> {
    let output = options.run.output.as_deref();
    let entries =
        document::read(&options.input, output, 1, "this format holds one puzzle, and here is a second")?;
    let (entry @ Entry { place, puzzle, .. }, mut explainer) = (&entries[0], options.explainers()()?);
    match draw(entry, &mut explainer)? {
        Ok(file) => {
            if let Ok(Answer::Multiple(_)) = explainer.solve(puzzle) {
                say(format_args!("{place}: warning: {}", LogicError::Multiple));
            }
            return document::write(output, &file).map(|()| Status::Success);
        }
        Err(cause) if !signals::interrupted() => say(format_args!("{place}: nothing was drawn: {cause}")),
        Err(_) => {}
    }
    Ok(Status::Unanswered)
}

pub fn cause(error: LogicError, puzzle: &Puzzle, options: &StepOptions) -> String {
    let detail = || {
        puzzle
            .clash()
            .map(|clash| clash.to_string())
            .or_else(|| lost_candidate(puzzle, &options.limit.builder()))
    };
    match (error == LogicError::Impossible).then(detail).flatten() {
        Some(detail) => format!("{error}: {detail}"),
        None => error.to_string(),
    }
}
