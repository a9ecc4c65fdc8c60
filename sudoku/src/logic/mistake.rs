//! Where a player has gone wrong.

use std::fmt;

use super::{Explainer, LogicError};
use crate::grid::{Cell, Digit, Game, Puzzle};
use crate::solver::Answer;

/// A wrong entry, or pencil marks that lack the true digit. It displays as a sentence that does not give that away.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    cell: Cell,
    entry: Option<Digit>,
    text: String,
}

impl Mistake {
    fn new(game: &Game, cell: Cell) -> Self {
        let (puzzle, entry) = (game.puzzle(), game.entry(cell));
        let rival = puzzle.geometry().peers(cell).iter().find(|&&peer| puzzle.clue(peer) == entry);
        let text = match (entry.map(|digit| puzzle.alphabet().symbol(digit)), rival) {
            (Some(digit), Some(rival)) => {
                format!("The {digit} in {cell} is wrong: it sees the clue in {rival}.")
            }
            (Some(digit), None) => format!("The {digit} in {cell} is wrong."),
            (None, _) => format!("The pencil marks of {cell} lack its true digit."),
        };
        Self { cell, entry, text }
    }

    /// Where it is.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The wrong digit, unless it is the pencil marks that are wrong.
    pub fn entry(&self) -> Option<Digit> {
        self.entry
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl Explainer {
    /// The wrong entries, and then the wrong pencil marks, each in reading order. Where the clues allow
    /// several solutions, those are wrong that fit none.
    ///
    /// # Errors
    ///
    /// If the clues have no solution, or the work is stopped.
    pub fn mistakes(&mut self, game: &Game) -> Result<Vec<Mistake>, LogicError> {
        let (puzzle, position) = (game.puzzle(), game.position());
        let possible: Puzzle = match self.solve(puzzle)? {
            Answer::Impossible => return Err(LogicError::Impossible),
            Answer::Unique(solution) => solution.into(),
            Answer::Multiple(_) if self.solve(&position)? != Answer::Impossible => return Ok(Vec::new()),
            Answer::Multiple(_) => self.solver.candidates(puzzle)?.ok_or(LogicError::Impossible)?,
        };
        let is_wrong = |&&cell: &&Cell| (position.candidates(cell) & possible.candidates(cell)).is_empty();
        let wrong = puzzle.geometry().cells().iter().filter(is_wrong);
        let mut mistakes: Vec<_> = wrong.map(|&cell| Mistake::new(game, cell)).collect();
        mistakes.sort_by_key(|mistake| mistake.entry.is_none());
        Ok(mistakes)
    }
}
