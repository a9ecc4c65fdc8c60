//! Steps in words, with diagrams where colour can show the pattern.

use arcwise_sudoku::Puzzle;
use arcwise_sudoku::logic::Step;
use arcwise_sudoku::rules::{Board, Difficulty};

use super::diagram::{BOLD, diagram, paint};

/// `Naked pair (3.0)`. A rating that is only an estimate has `~` before it.
pub fn heading(step: &Step, is_coloured: bool) -> String {
    let title = if is_coloured { paint(BOLD, step.title()) } else { step.title() };
    match step.difficulty() {
        Some(Difficulty::Rated(rating)) => format!("{title} ({rating})"),
        Some(Difficulty::Estimated(rating)) => format!("{title} (~{rating})"),
        None => title,
    }
}

pub fn sentence(step: &Step, is_coloured: bool) -> String {
    format!("{}: {}", heading(step, is_coloured), step.text())
}

/// The position before a step, with its pattern in colour and an empty line on either side.
pub fn picture(puzzle: &Puzzle, board: &Board, step: &Step) -> String {
    format!(
        "\n{}",
        diagram(board, puzzle.alphabet(), step, step.needs_pencil_marks() || puzzle.has_pencil_marks())
    )
}
