//! Timing solvers on the same puzzles.

use std::fmt;
use std::time::{Duration, Instant};

use arcwise::compare::Comparison;
use arcwise_sudoku::SolverBuilder;
use indicatif::ProgressBar;

use super::collection::Collection;
use crate::command::signals;
use crate::command::status::Fatal;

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
        let runs: Vec<_> = solvers.iter_mut().map(|solver| solver.measure(block, limit)).collect();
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
