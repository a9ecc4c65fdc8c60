//! Puzzles that differ from one by a few clues.

use std::ops::ControlFlow;

use super::{Budget, Count, SolveError, Solver};
use crate::grid::{Cell, Digit, DigitSet, Puzzle, Solution};

type Visit<'a> = &'a mut dyn FnMut(&Puzzle) -> ControlFlow<()>;
type Walked = Result<ControlFlow<()>, SolveError>;

impl Solver {
    /// The puzzle with clues removed, in reading order, until none can go. `None` unless it has one solution.
    ///
    /// ```
    /// use arcwise_sudoku::Solver;
    ///
    /// let minimal = Solver::new().minimize(&"1234341221434321".parse()?)?.expect("a full grid is its own solution");
    /// assert!((4..=6).contains(&minimal.clues().count()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve). The time limit is for the whole.
    pub fn minimize(&mut self, puzzle: &Puzzle) -> Result<Option<Puzzle>, SolveError> {
        let (budget, mut minimal) = (self.budget(), puzzle.clone());
        if self.up_to_two(puzzle, &budget)? != 1 {
            return Ok(None);
        }
        self.drop_spare_clues(&mut minimal, puzzle.clues().map(|(cell, _)| cell), &budget)?;
        Ok(Some(minimal))
    }

    /// Removes each of these clues that a puzzle with one solution can then do without.
    pub(crate) fn drop_spare_clues(
        &mut self,
        puzzle: &mut Puzzle,
        cells: impl IntoIterator<Item = Cell>,
        budget: &Budget,
    ) -> Result<(), SolveError> {
        for cell in cells {
            let clue = puzzle.clue(cell);
            puzzle.set_clue(cell, None);
            if self.up_to_two(puzzle, budget)? != 1 {
                puzzle.set_clue(cell, clue);
            }
        }
        Ok(())
    }

    /// Shows `visit` each puzzle with one solution that lacks `remove` of this one's clues and has `add`
    /// others, until it breaks. Another digit in the same cell is another clue.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve). The time limit is for the whole.
    pub fn for_each_neighbour(
        &mut self,
        puzzle: &Puzzle,
        remove: usize,
        add: usize,
        mut visit: impl FnMut(&Puzzle) -> ControlFlow<()>,
    ) -> Result<(), SolveError> {
        let (budget, clues) = (self.budget(), Vec::from_iter(puzzle.clues()));
        let mut walk = Walk { solver: self, budget, start: puzzle, now: puzzle.clone(), visit: &mut visit };
        walk.remove(&clues, remove, add).map(drop)
    }
}

struct Walk<'a> {
    solver: &'a mut Solver,
    budget: Budget,
    start: &'a Puzzle,
    now: Puzzle,
    visit: Visit<'a>,
}

impl Walk<'_> {
    fn remove(&mut self, clues: &[(Cell, Digit)], remove: usize, add: usize) -> Walked {
        if remove == 0 {
            let cells = self.start.geometry().cells().iter().copied();
            return self.add(&Vec::from_iter(cells.filter(|&cell| self.now.clue(cell).is_none())), add);
        }
        for (at, &(cell, digit)) in clues.iter().enumerate().take((clues.len() + 1).saturating_sub(remove)) {
            self.now.set_clue(cell, None);
            if self.remove(&clues[at + 1..], remove - 1, add)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
            self.now.set_clue(cell, Some(digit));
        }
        Ok(ControlFlow::Continue(()))
    }

    fn add(&mut self, blanks: &[Cell], add: usize) -> Walked {
        let further = match (add, self.solver.up_to_two(&self.now, &self.budget)?) {
            (0, 1) => return Ok((self.visit)(&self.now)),
            (0, _) | (_, 0) => Vec::new(),
            (1, _) => completions(self.solver, &self.now, blanks, &self.budget)?,
            _ => blanks
                .iter()
                .flat_map(|&cell| options(&self.now, cell).iter().map(move |digit| (cell, digit)))
                .collect(),
        };
        let before = self.now.clone();
        for (cell, digit) in further.into_iter().filter(|&(cell, digit)| self.start.clue(cell) != Some(digit))
        {
            self.now.set_clue(cell, Some(digit));
            let later = &blanks[blanks.partition_point(|&own| own <= cell)..];
            let flow = if add == 1 { (self.visit)(&self.now) } else { self.add(later, add - 1)? };
            self.now.clone_from(&before);
            if flow.is_break() {
                return Ok(flow);
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

/// The digits of a cell that clash with no clue.
pub(crate) fn options(puzzle: &Puzzle, cell: Cell) -> DigitSet {
    let (values, peers) = (puzzle.values(), puzzle.geometry().peers(cell));
    puzzle.candidates(cell)
        - DigitSet::from_bits(peers.iter().fold(0, |seen, peer| seen | 1 << values[peer.index()]) >> 1)
}

/// Each clue in one of `blanks` with which the puzzle has just one solution.
pub(crate) fn completions(
    solver: &mut Solver,
    puzzle: &Puzzle,
    blanks: &[Cell],
    budget: &Budget,
) -> Result<Vec<(Cell, Digit)>, SolveError> {
    // A clue that two known solutions have needs no search.
    let (mut known, mut found) = (Vec::<Solution>::new(), Vec::new());
    let (mut once, mut twice) = (vec![DigitSet::EMPTY; blanks.len()], vec![DigitSet::EMPTY; blanks.len()]);
    for (at, &cell) in blanks.iter().enumerate() {
        for digit in options(puzzle, cell) - twice[at] {
            let mut trial = puzzle.clone();
            trial.set_clue(cell, Some(digit));
            let outcome = solver.search_by(&trial, 2, budget)?;
            found.extend((outcome.count? == Count::Exactly(1)).then_some((cell, digit)));
            if let Some(solution) = outcome.solution.filter(|solution| !known.contains(solution)) {
                for ((once, twice), &cell) in once.iter_mut().zip(&mut twice).zip(blanks) {
                    *twice |= *once & solution.digit(cell).into();
                    once.insert(solution.digit(cell));
                }
                known.push(solution);
            }
        }
    }
    Ok(found)
}
