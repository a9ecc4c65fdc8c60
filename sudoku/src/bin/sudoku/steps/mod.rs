//! What `hint`, `explain` and `rate` share: their options, and how steps are printed.

mod diagram;
pub mod drawn;
pub mod json;
pub mod text;

use std::io::IsTerminal;
use std::time::Duration;

use arcwise_sudoku::logic::LogicError;
use arcwise_sudoku::{Answer, Puzzle, Solver, SolverBuilder};

use crate::options::{RunOptions, seconds};
use crate::signals;
use crate::stream::Reply;

pub const MULTIPLE: &str = "multiple solutions";

#[derive(clap::Args)]
pub struct TimeLimit {
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
}

impl TimeLimit {
    /// Settings whose solvers, and so their explainers, stop at the limit and on Ctrl-C.
    pub fn builder(&self) -> SolverBuilder {
        self.timeout
            .into_iter()
            .fold(Solver::builder().cancel(signals::cancel().clone()), SolverBuilder::timeout)
    }
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Color {
    /// On a terminal, unless NO_COLOR is set
    #[default]
    Auto,
    Always,
    Never,
}

impl Color {
    pub fn applies(self, run: &RunOptions) -> bool {
        let is_refused = || std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        match self {
            Self::Auto => run.output.is_none() && std::io::stdout().is_terminal() && !is_refused(),
            Self::Always => true,
            Self::Never => false,
        }
    }
}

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
