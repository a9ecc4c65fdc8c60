//! Timed searches, for comparing strategies.

use arcwise::compare::{Answer, Run};
use arcwise::{Statistics, Stopped};

use super::{Count, SolveError, Solver};
use crate::clock::Instant;
use crate::grid::{DigitSet, Puzzle};

impl Solver {
    /// Times the search for up to `limit` solutions of each puzzle, for a
    /// [`Comparison`](arcwise::compare::Comparison). Building the model of a grid is not timed.
    pub fn measure(&mut self, puzzles: &[Puzzle], limit: u64) -> Vec<Run> {
        let mut runs = Vec::with_capacity(puzzles.len());
        for alike in puzzles.chunk_by(|a, b| a.geometry() == b.geometry()) {
            // A solver builds its model on meeting a geometry. This puzzle makes it do so, and fails at once.
            let mut warm_up = Puzzle::new(alike[0].geometry().clone());
            warm_up.restrict(alike[0].geometry().cells()[0], DigitSet::EMPTY);
            self.search(&warm_up, Some(1));
            runs.extend(alike.iter().map(|puzzle| measure(self, puzzle, limit)));
        }
        runs
    }
}

fn measure(solver: &mut Solver, puzzle: &Puzzle, limit: u64) -> Run {
    let start = Instant::now();
    let outcome = solver.search(puzzle, Some(limit));
    let time = start.elapsed();
    let answer = match outcome.count {
        Ok(Count::Exactly(count)) => Answer::Exactly(count),
        Ok(Count::AtLeast(count)) => Answer::AtLeast(count),
        Err(SolveError::Timeout) => Answer::Stopped(Stopped::Timeout),
        Err(SolveError::Cancelled) => Answer::Stopped(Stopped::Cancelled),
        Err(_) => Answer::Unsupported,
    };
    let mut statistics = Statistics::default();
    statistics.nodes = outcome.statistics.nodes;
    statistics.failures = outcome.statistics.failures;
    statistics.guesses = outcome.statistics.guesses;
    Run::new(answer, time, statistics).solution(outcome.solution.as_ref().map(|solution| solution.values()))
}
