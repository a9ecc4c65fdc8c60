//! Sudoku as exact cover, solved by Algorithm X: the usual baseline.
//!
//! The items are the blank cells, and the digits that each house lacks. Only the candidates that
//! survive the clues become options, which is quicker than covering the clues in a full matrix.
//!
//! Effort is counted as in the other strategies. A forced move is inference, and no node. A choice
//! among `k` options is `k - 1` guesses, each with two branches: this option, or a later one.

mod links;

use std::ops::ControlFlow;

use super::{Backend, Budget, Count, Outcome, SolveError, Statistics};
use crate::grid::{DigitSet, Puzzle, Solution, Values};
use links::Links;

/// The moves between looks at the clock.
const POLL_INTERVAL: u32 = 1 << 10;

#[derive(Default)]
pub(super) struct Dlx {
    links: Links,
    /// The cell and the digit of each node's option.
    placements: Vec<(u16, u8)>,
    /// The digits that each house lacks, and the item of the first of them.
    lacking: Vec<(DigitSet, u32)>,
    /// The options still to be tried, each with the state to try it in.
    alternatives: Vec<(u32, usize)>,
    values: Vec<u8>,
    statistics: Statistics,
}

impl Dlx {
    /// Builds the matrix, unless the clues contradict themselves.
    fn load(&mut self, puzzle: &Puzzle) -> bool {
        let geometry = puzzle.geometry();
        self.values.clear();
        self.values.extend(puzzle.values());
        let blanks = || geometry.cells().iter().filter(|&&cell| puzzle.clue(cell).is_none());
        let mut items = blanks().count() as u32;
        self.lacking.clear();
        for house in geometry.houses() {
            let mut lacking = geometry.digits();
            for &cell in house.cells() {
                let Some(digit) = puzzle.clue(cell) else { continue };
                if !lacking.contains(digit) || !puzzle.candidates(cell).contains(digit) {
                    return false;
                }
                lacking.remove(digit);
            }
            self.lacking.push((lacking, items + 1));
            items += lacking.len() as u32;
        }

        self.links.reset(items);
        self.placements.clear();
        self.placements.resize(self.links.end(), (0, 0));
        for (item, &cell) in (1..).zip(blanks()) {
            let houses = || geometry.houses_of(cell).iter().map(|&house| self.lacking[house]);
            for digit in
                houses().fold(puzzle.candidates(cell), |digits, (lacking, _)| digits & lacking).iter()
            {
                let smaller = DigitSet::up_to(digit.index());
                let others = houses().map(|(lacking, first)| first + (lacking & smaller).len() as u32);
                self.links.add_option([item].into_iter().chain(others));
                self.placements.resize(self.links.end(), (cell.index() as u16, digit.get()));
            }
        }
        true
    }

    /// Shows `visit` each solution, and returns whether it broke off the search.
    fn explore(
        &mut self,
        budget: &Budget,
        mut visit: impl FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<bool, SolveError> {
        self.alternatives.clear();
        loop {
            for _ in 0..POLL_INTERVAL {
                let mut option = None;
                match self.links.scarcest() {
                    None if visit(&self.values).is_break() => return Ok(true),
                    None => {}
                    Some((_, 0)) => self.statistics.failures += 1,
                    Some((item, _)) => {
                        self.links.cover(item);
                        option = self.links.below(item);
                    }
                }
                let Some(option) = option.or_else(|| self.backtrack()) else { return Ok(false) };
                self.take(option);
            }
            if budget.is_spent() {
                return Err(budget.reason());
            }
        }
    }

    fn backtrack(&mut self) -> Option<u32> {
        let (option, mark) = self.alternatives.pop()?;
        self.links.undo_to(mark);
        self.statistics.nodes += 1;
        Some(option)
    }

    fn take(&mut self, option: u32) {
        if let Some(alternative) = self.links.below(option) {
            self.alternatives.push((alternative, self.links.mark()));
            self.statistics.guesses += 1;
            self.statistics.nodes += 1;
        }
        let (cell, digit) = self.placements[option as usize];
        self.values[usize::from(cell)] = digit;
        self.links.take(option);
    }
}

impl Backend for Dlx {
    fn search(&mut self, puzzle: &Puzzle, limit: u64, budget: &Budget) -> Outcome {
        let mut wanted = limit;
        self.for_each_solution(puzzle, budget, &mut |_| {
            wanted -= 1;
            if wanted == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }

    fn for_each_solution(
        &mut self,
        puzzle: &Puzzle,
        budget: &Budget,
        visit: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Outcome {
        let is_loaded = self.load(puzzle);
        self.statistics = Statistics { nodes: 0, failures: u64::from(!is_loaded), guesses: 0 };
        let (mut found, mut solution) = (0, None);
        let keep = |values: &[u8]| {
            found += 1;
            solution.get_or_insert_with(|| Solution::new(puzzle, Values::from_slice(values)));
            visit(values)
        };
        let broke_off = if is_loaded { self.explore(budget, keep) } else { Ok(false) };
        let count = broke_off.map(|early| if early { Count::AtLeast(found) } else { Count::Exactly(found) });
        Outcome { count, solution, statistics: self.statistics }
    }
}
