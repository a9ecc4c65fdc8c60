//! The tuned solver for classic 9×9 puzzles: one board in each vector lane.
//!
//! `search` decides which board each lane holds, `step` advances them all by the `rules`, and
//! `simd` is the only part that knows the processor. docs/kernel.md explains the design.

mod boards;
mod rules;
mod search;
mod simd;
mod step;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::ControlFlow;

use boards::ALL_DIGITS;
use search::{Search, Visitor, Workspace};
use simd::InstructionSet;
pub use simd::Simd;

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
        Self {
            count: 0,
            solution: [0; 81],
            guesses: 0,
            failures: 0,
            stopped: false,
        }
    }
}

/// A reusable solver. It keeps memory between calls, but no knowledge.
///
/// Each method polls `stop` several times a millisecond.
pub(crate) struct Kernel {
    instructions: InstructionSet,
    workspace: Box<Workspace>,
}

impl Kernel {
    /// `None` if the processor lacks the instructions.
    pub fn new(simd: Simd) -> Option<Self> {
        Some(Self {
            instructions: InstructionSet::detect(simd)?,
            workspace: Box::new(Workspace::new()),
        })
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
        let board = |index: usize| puzzles[index].map(|cell| CANDIDATES[usize::from(cell)]);
        Search::new(&mut self.workspace, found, limit, None).run(self.instructions, board, stop);
    }

    /// Solves one puzzle given as pencil marks, with bit `d - 1` set where the digit `d` may go.
    pub fn solve_candidates(
        &mut self,
        candidates: &[u16; 81],
        limit: u64,
        stop: &dyn Fn() -> bool,
    ) -> Found {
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
        let board = |_| candidates.map(|digits| digits & ALL_DIGITS);
        Search::new(&mut self.workspace, &mut found, limit, visitor).run(
            self.instructions,
            board,
            stop,
        );
        let [found] = found;
        found
    }
}

impl fmt::Debug for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Kernel")
            .field("instructions", &self.instructions)
            .finish_non_exhaustive()
    }
}

/// The candidates that a cell's byte stands for: none, if it is neither a blank nor a digit.
const CANDIDATES: [u16; 256] = {
    let mut table = [0; 256];
    table[0] = ALL_DIGITS;
    let mut digit = 1;
    while digit <= 9 {
        table[digit] = 1 << (digit - 1);
        digit += 1;
    }
    table
};
