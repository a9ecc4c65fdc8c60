//! Finding steps with their proofs, and stringing them together.

use std::ops::ControlFlow;

use super::Step;
use super::repertoire::Repertoire;
use super::step::Effect;
use crate::grid::{Cell, Digit, DigitSet, Puzzle, Solution};
use crate::rules::{Board, Difficulty, Findings, Proof, Rating, Sink, Words};
use crate::solver::{Budget, SolveError};

/// The steps from a puzzle to its solution, each the easiest that there was.
#[derive(Clone, Debug)]
pub struct Path {
    puzzle: Puzzle,
    steps: Vec<Step>,
    end: Board,
}

impl Path {
    /// Guesses where it must if it is given the solution, and otherwise stops there.
    pub(super) fn find(
        puzzle: &Puzzle,
        finder: &Finder<'_>,
        solution: Option<&Solution>,
    ) -> Result<Self, SolveError> {
        Self::find_until(puzzle, finder, solution, |_| false)
    }

    pub(super) fn find_until(
        puzzle: &Puzzle,
        finder: &Finder<'_>,
        solution: Option<&Solution>,
        is_last: fn(&Step) -> bool,
    ) -> Result<Self, SolveError> {
        let (mut board, mut steps) = (Board::new(puzzle), Vec::new());
        while !board.is_full() && !steps.last().is_some_and(is_last) {
            let guess = || {
                let open = board.geometry().cells().iter().copied().filter(|&cell| board.is_open(cell));
                let cell = open.min_by_key(|&cell| board.candidates(cell).len())?;
                Some(Step::guess(cell, solution?.digit(cell), &board, &finder.words))
            };
            let Some(step) = finder.easiest(&board)?.or_else(guess) else { break };
            step.apply(&mut board);
            steps.push(step);
        }
        Ok(Self { puzzle: puzzle.clone(), steps, end: board })
    }

    /// The puzzle at which it starts.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The steps, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Each step, with the candidates as they were before it.
    pub fn positions(&self) -> impl Iterator<Item = (Board, &Step)> {
        self.steps.iter().scan(Board::new(&self.puzzle), |board, step| {
            let before = board.clone();
            step.apply(board);
            Some((before, step))
        })
    }

    /// The board after the last step. That of a whole path is full, unless the puzzle has several solutions.
    pub fn end(&self) -> &Board {
        &self.end
    }
}

/// Finds the steps of one puzzle.
pub(super) struct Finder<'a> {
    pub(super) repertoire: Repertoire,
    pub(super) words: Words,
    pub(super) budget: &'a Budget,
}

impl Finder<'_> {
    /// The first of the steps with the lowest rating.
    pub(super) fn easiest(&self, board: &Board) -> Result<Option<Step>, SolveError> {
        Ok(self.find(board, false)?.pop())
    }

    /// Every step, the easiest first.
    pub(super) fn all(&self, board: &Board) -> Result<Vec<Step>, SolveError> {
        let mut steps = self.find(board, true)?;
        steps.sort_by_key(rating);
        Ok(steps)
    }

    fn find(&self, board: &Board, wants_all: bool) -> Result<Vec<Step>, SolveError> {
        let mut steps = Vec::new();
        for technique in self.repertoire.iter() {
            let least = technique.difficulty();
            let (rule, steps) = (technique.name(), &mut steps);
            let mut teller = Teller { finder: self, board, wants_all, rule, least, current: least, steps };
            if !teller.wants(least.rating()) || technique.is_last_resort() && !teller.steps.is_empty() {
                break;
            }
            let _ = technique.find(board, &mut Findings::new(board, &mut teller));
            if self.budget.is_spent() {
                return Err(self.budget.reason());
            }
        }
        Ok(steps)
    }
}

fn rating(step: &Step) -> Rating {
    step.difficulty().map_or(Rating::MAX, Difficulty::rating)
}

/// Turns one technique's findings into steps: all, or each that is easier than the last.
struct Teller<'a> {
    finder: &'a Finder<'a>,
    board: &'a Board,
    wants_all: bool,
    rule: &'static str,
    least: Difficulty,
    current: Difficulty,
    steps: &'a mut Vec<Step>,
}

impl Teller<'_> {
    fn keep(&mut self, effect: Effect, prove: &dyn Fn(&mut Proof)) -> ControlFlow<()> {
        if self.wants(self.current.rating()) {
            self.steps.push(Step::new(
                self.rule,
                Some(self.current),
                effect,
                prove,
                self.board,
                &self.finder.words,
            ));
        }
        let goes_on = self.wants(self.least.rating()) && !self.is_out_of_time();
        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

impl Sink for Teller<'_> {
    fn place(&mut self, cell: Cell, digit: Digit, prove: &dyn Fn(&mut Proof)) -> ControlFlow<()> {
        self.keep(Effect { placement: Some((cell, digit)), ..Effect::default() }, prove)
    }

    fn eliminate(
        &mut self,
        targets: &mut dyn Iterator<Item = (Cell, DigitSet)>,
        prove: &dyn Fn(&mut Proof),
    ) -> ControlFlow<()> {
        let each = targets.flat_map(|(cell, digits)| digits.iter().map(move |digit| (cell, digit)));
        self.keep(Effect { placement: None, eliminations: each.collect() }, prove)
    }

    /// Whether there is a solution is the solver's to say.
    fn contradiction(&mut self, _: &dyn Fn(&mut Proof)) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn rate(&mut self, rating: Rating) {
        self.current = match self.least {
            Difficulty::Rated(_) => Difficulty::Rated(rating),
            Difficulty::Estimated(_) => Difficulty::Estimated(rating),
        };
    }

    fn wants(&self, wanted: Rating) -> bool {
        self.wants_all || self.steps.last().is_none_or(|best| wanted < rating(best))
    }

    fn is_out_of_time(&self) -> bool {
        self.finder.budget.is_spent()
    }
}
