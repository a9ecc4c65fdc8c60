//! Timing solvers on the same puzzles.

use std::fmt;
use std::time::{Duration, Instant};

use arcwise::compare::{Answer, Comparison, Run};
use arcwise::{Statistics, Stopped};
use arcwise_sudoku::{Count, DigitSet, Puzzle, SolveError, Solver, SolverBuilder};
use indicatif::ProgressBar;

use super::Collection;
use crate::signals;
use crate::status::Fatal;

/// Contenders take turns on blocks of puzzles. Over a block a solver keeps its caches warm, and
/// blocks this short still share out whatever else the machine is doing.
const ROUND: Duration = Duration::from_millis(200);
const LARGEST_BLOCK: usize = 256;

pub struct Contender {
    pub name: String,
    pub settings: SolverBuilder,
}

impl fmt::Display for Contender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

/// Has each contender look for `limit` solutions of each puzzle. After Ctrl-C, the comparison
/// holds the puzzles that all of them had finished.
pub fn run(
    contenders: Vec<Contender>,
    collection: &Collection,
    limit: u64,
) -> Result<Comparison<Contender>, Fatal> {
    let solvers = contenders.iter().map(|contender| contender.settings.build());
    let mut solvers = solvers.collect::<Result<Vec<_>, _>>()?;
    let mut comparison = Comparison::new(contenders).noun("puzzle");
    let progress = ProgressBar::new(collection.puzzles.len() as u64);
    let (mut rest, mut names, mut size) = (&collection.puzzles[..], collection.names.iter(), 1);
    while let Some(first) = rest.first() {
        let alike = rest.iter().take(size).take_while(|puzzle| puzzle.geometry() == first.geometry());
        let block;
        (block, rest) = rest.split_at(alike.count());
        let start = Instant::now();
        let runs: Vec<_> = solvers.iter_mut().map(|solver| run_block(solver, block, limit)).collect();
        if signals::cancel().is_cancelled() {
            break;
        }
        size = if start.elapsed() < ROUND { (2 * size).min(LARGEST_BLOCK) } else { size.div_ceil(2) };
        for (index, name) in (0..block.len()).zip(&mut names) {
            let mut runs = runs.iter().map(|runs| runs[index]);
            comparison.record(name, |_| runs.next().expect("a run for each contender"));
        }
        progress.inc(block.len() as u64);
    }
    progress.finish_and_clear();
    Ok(comparison)
}

fn run_block(solver: &mut Solver, block: &[Puzzle], limit: u64) -> Vec<Run> {
    // A solver builds its model on meeting a geometry. This puzzle makes it do so, and fails at once.
    let mut warm_up = Puzzle::new(block[0].geometry().clone());
    warm_up.restrict(block[0].geometry().cells()[0], DigitSet::EMPTY);
    solver.search(&warm_up, Some(1));
    block.iter().map(|puzzle| measure(solver, puzzle, limit)).collect()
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
