//! The slips in copying that would explain why a puzzle has no solution, or several.

use std::cmp::Reverse;

use super::neighbours::completions;
use super::{Budget, Count, SolveError, Solver};
use crate::grid::{Cell, Digit, Puzzle};

/// A clue is copied no further than this from its place, along its row or its column.
const FURTHEST: usize = 3;

/// One change to the clues that leaves a puzzle just one solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Slip {
    /// This clue should be that digit.
    Misread(Cell, Digit),
    /// The clue in the first cell belongs in the second.
    Misplaced(Cell, Cell),
    /// This cell lacks that clue.
    Missing(Cell, Digit),
    /// This clue should not be there.
    Spurious(Cell),
}

impl Slip {
    /// The puzzle as it was meant.
    pub fn mend(self, puzzle: &Puzzle) -> Puzzle {
        let mut mended = puzzle.clone();
        match self {
            Self::Misread(cell, digit) | Self::Missing(cell, digit) => mended.set_clue(cell, Some(digit)),
            Self::Spurious(cell) => mended.set_clue(cell, None),
            Self::Misplaced(from, to) => {
                mended.set_clue(from, None);
                mended.set_clue(to, puzzle.clue(from));
            }
        }
        mended
    }

    /// The change as a sentence without the full stop, in the puzzle's symbols.
    pub fn text(self, puzzle: &Puzzle) -> String {
        let symbol = |digit: Option<Digit>| {
            digit.map(|digit| puzzle.alphabet().symbol(digit).to_string()).unwrap_or_default()
        };
        match self {
            Self::Misread(cell, digit) => {
                format!("{cell} is {}, not {}", symbol(Some(digit)), symbol(puzzle.clue(cell)))
            }
            Self::Misplaced(from, to) => {
                format!("the {} in {from} belongs in {to}", symbol(puzzle.clue(from)))
            }
            Self::Missing(cell, digit) => format!("{cell} has the clue {}", symbol(Some(digit))),
            Self::Spurious(cell) => format!("{cell} is empty"),
        }
    }

    /// How seldom such a slip is made, where the puzzle is ambiguous and where it is impossible.
    fn rarity(self, is_ambiguous: bool) -> usize {
        match self {
            Self::Missing(..) => 0,
            Self::Misread(..) => 1 + usize::from(is_ambiguous),
            Self::Misplaced(from, to) => distance(from, to) + usize::from(from.row() != to.row()),
            Self::Spurious(_) => 3,
        }
    }
}

fn distance(a: Cell, b: Cell) -> usize {
    a.row().abs_diff(b.row()) + a.column().abs_diff(b.column())
}

/// Whether its clues lie as they do in print: alike under a half turn, or in a mirror.
fn is_symmetric(puzzle: &Puzzle) -> bool {
    let geometry = puzzle.geometry();
    let (bottom, right) = (geometry.rows() - 1, geometry.columns() - 1);
    let images = |cell: Cell| {
        let (row, column) = (cell.row(), cell.column());
        [(bottom - row, right - column), (row, right - column), (bottom - row, column), (column, row)]
    };
    let has_clue = |(row, column)| geometry.cell(row, column).and_then(|cell| puzzle.clue(cell)).is_some();
    (0..4).any(|kind| puzzle.clues().all(|(cell, _)| has_clue(images(cell)[kind])))
}

impl Solver {
    /// Each change of one clue that leaves just one solution, or none if the puzzle has that already.
    ///
    /// The likeliest come first: those that leave the clues symmetric, and then the commoner kinds of slip.
    ///
    /// ```
    /// use arcwise_sudoku::{Puzzle, Solver};
    ///
    /// // The example in Wikipedia, with its first clue copied wrong.
    /// let puzzle: Puzzle =
    ///     "23..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
    /// assert!(Solver::new().slips(&puzzle)?.iter().any(|slip| slip.text(&puzzle) == "r1c1 is 5, not 2"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve). The time limit is for the whole.
    pub fn slips(&mut self, puzzle: &Puzzle) -> Result<Vec<Slip>, SolveError> {
        let (budget, cells) = (self.budget(), puzzle.geometry().cells());
        let (found, mut slips) = (self.up_to_two(puzzle, &budget)?, Vec::new());
        if found == 1 {
            return Ok(slips);
        }
        let blanks: Vec<_> = cells.iter().copied().filter(|&cell| puzzle.clue(cell).is_none()).collect();
        if found > 1 {
            slips.extend(
                completions(self, puzzle, &blanks, &budget)?
                    .into_iter()
                    .map(|(cell, digit)| Slip::Missing(cell, digit)),
            );
        }
        for (cell, digit) in puzzle.clues() {
            let without = Slip::Spurious(cell).mend(puzzle);
            match self.up_to_two(&without, &budget)? {
                0 => continue,
                1 => slips.push(Slip::Spurious(cell)),
                _ => {}
            }
            slips.extend(
                completions(self, &without, &[cell], &budget)?
                    .into_iter()
                    .map(|(_, other)| Slip::Misread(cell, other)),
            );
            let is_near = |to: &&Cell| {
                (to.row() == cell.row() || to.column() == cell.column()) && distance(cell, **to) <= FURTHEST
            };
            for &to in blanks.iter().filter(is_near).filter(|&&to| puzzle.candidates(to).contains(digit)) {
                let slip = Slip::Misplaced(cell, to);
                slips.extend((self.up_to_two(&slip.mend(puzzle), &budget)? == 1).then_some(slip));
            }
        }
        slips.sort_by_cached_key(|slip| (Reverse(is_symmetric(&slip.mend(puzzle))), slip.rarity(found > 1)));
        Ok(slips)
    }

    /// 0, 1, or 2 for several solutions.
    pub(super) fn up_to_two(&mut self, puzzle: &Puzzle, budget: &Budget) -> Result<u64, SolveError> {
        self.search_by(puzzle, 2, budget)?.count.map(Count::found)
    }
}
