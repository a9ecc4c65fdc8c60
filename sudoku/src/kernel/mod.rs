//! The tuned solver for classic 9×9 puzzles: one board in each vector lane.
//!
//! `search` decides which board each lane holds, `step` advances them all by the `rules`, and
//! `simd` is the only part that knows the processor. docs/kernel.md explains the design.

/// An array of three, as from `array::from_fn`, but unrolled and with no closure (see `Job::run`).
macro_rules! three {
    (|$index:ident| $item:expr) => {
        [
            {
                let $index = 0usize;
                $item
            },
            {
                let $index = 1usize;
                $item
            },
            {
                let $index = 2usize;
                $item
            },
        ]
    };
}

mod box_board;
mod branch;
mod lanes;
mod propagate;
mod rules;
mod search;
mod stack;
mod step;
#[cfg(test)]
mod tests;
mod triads;

use std::fmt;
use std::ops::ControlFlow;

use lanes::Lanes;
use search::{Search, Visitor};

use crate::simd::{ALL_DIGITS, InstructionSet, Simd, spread};
/// What the search of one puzzle found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Found {
    /// The number of solutions, up to the limit.
    pub count: u64,
    /// Digits from 1 to 9, if `count` is not 0. Unless the search was cut short, which solution
    /// this is depends on the puzzle alone.
    pub solution: [u8; 81],
    /// Branchings. On reaching the limit, this includes work that other lanes did in advance.
    pub guesses: u64,
    /// Branches that ended in a contradiction.
    pub failures: u64,
    /// Whether the stop signal came first, which leaves `count` a lower bound.
    pub stopped: bool,
}

impl Default for Found {
    fn default() -> Self {
        Self { count: 0, solution: [0; 81], guesses: 0, failures: 0, stopped: false }
    }
}

/// A reusable solver. It keeps memory between calls, but no knowledge.
///
/// Each method polls `stop` about once a millisecond or more often.
pub(crate) struct Kernel {
    instructions: InstructionSet,
    lanes: Box<Lanes>,
}

impl Kernel {
    /// `None` if the processor lacks the instructions.
    pub fn new(simd: Simd) -> Option<Self> {
        Some(Self { instructions: InstructionSet::detect(simd)?, lanes: Box::new(Lanes::new()) })
    }

    /// Makes every guess wait for the one before it, as in release 0.1.0.
    pub fn guess_singly(&mut self) {
        self.lanes.guesses_singly = true;
    }

    /// Replaces the contents of `found` with a result for each puzzle, whose cells are 0 for a
    /// blank or a digit from 1 to 9.
    pub fn solve_batch(
        &mut self,
        puzzles: &[[u8; 81]],
        limit: u64,
        stop: &dyn Fn() -> bool,
        found: &mut Vec<Found>,
    ) {
        found.clear();
        found.resize(puzzles.len(), Found::default());
        let candidates = |index: usize| {
            let puzzle = &puzzles[index];
            move |cell: usize| CANDIDATES[usize::from(puzzle[cell])]
        };
        Search::new(&mut self.lanes, found, limit, None).run(self.instructions, candidates, stop);
    }

    /// Solves one puzzle given as pencil marks, with bit `d - 1` set where the digit `d` may go.
    pub fn solve_candidates(&mut self, candidates: &[u16; 81], limit: u64, stop: &dyn Fn() -> bool) -> Found {
        self.solve_one(candidates, limit, stop, None)
    }

    /// Shows `visit` each solution until it breaks, in an order that depends on the puzzle alone.
    pub fn for_each_solution(
        &mut self,
        candidates: &[u16; 81],
        stop: &dyn Fn() -> bool,
        visit: &mut dyn FnMut(&[u8; 81]) -> ControlFlow<()>,
    ) -> Found {
        self.solve_one(candidates, u64::MAX, stop, Some(visit))
    }

    fn solve_one(
        &mut self,
        candidates: &[u16; 81],
        limit: u64,
        stop: &dyn Fn() -> bool,
        visitor: Option<Visitor>,
    ) -> Found {
        let mut found = [Found::default()];
        let candidates = |_| |cell: usize| spread(candidates[cell]);
        Search::new(&mut self.lanes, &mut found, limit, visitor).run(self.instructions, candidates, stop);
        let [found] = found;
        found
    }
}

impl fmt::Debug for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Kernel").field("instructions", &self.instructions).finish_non_exhaustive()
    }
}

/// The candidates that a cell's byte stands for: none, if it is neither a blank nor a digit.
const CANDIDATES: [u16; 256] = {
    let mut table = [0; 256];
    table[0] = ALL_DIGITS;
    let mut digit = 1;
    while digit <= 9 {
        table[digit] = spread(1 << (digit - 1));
        digit += 1;
    }
    table
};
