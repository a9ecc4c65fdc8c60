//! Steps as a picture or a page, which holds one puzzle.

use arcwise_sudoku::logic::{Explainer, LogicError};
use arcwise_sudoku::{Answer, Puzzle};

use super::{StepOptions, lost_candidate};
use crate::document::{self, Entry};
use crate::signals;
use crate::status::{Fatal, Status, say};

/// Writes what `draw` makes of the only puzzle. It gives `None` if no technique applies.
pub fn run(
    options: &StepOptions,
    draw: impl FnOnce(&Puzzle, &mut Explainer) -> Result<Option<String>, LogicError>,
) -> Result<Status, Fatal> {
    let output = options.run.output.as_deref();
    let entries =
        document::read(&options.input, output, 1, "this format holds one puzzle, and here is a second")?;
    let (Entry { place, puzzle }, mut explainer) = (&entries[0], options.explainers()()?);
    let cause = match draw(puzzle, &mut explainer) {
        Ok(Some(text)) => {
            if let Ok(Answer::Multiple(_)) = explainer.solve(puzzle) {
                say(format_args!("{place}: warning: {}", LogicError::Multiple));
            }
            return document::write(output, text.as_bytes()).map(|()| Status::Success);
        }
        Ok(None) => "no technique applies".into(),
        Err(error @ LogicError::Impossible) => {
            let clash = puzzle.clash().map(|clash| clash.to_string());
            let detail = clash.or_else(|| lost_candidate(puzzle, &options.limit.builder()));
            format!("{error}{}", detail.map(|detail| format!(": {detail}")).unwrap_or_default())
        }
        Err(error) => error.to_string(),
    };
    if !signals::interrupted() {
        say(format_args!("{place}: nothing was drawn: {cause}"));
    }
    Ok(Status::Unanswered)
}
