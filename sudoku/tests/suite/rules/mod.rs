//! The techniques, their propagators and the engine's strategies.

pub mod deductions;
mod propagators;
mod strategies;

use arcwise_sudoku::rules::Rules;
use arcwise_sudoku::{Geometry, Puzzle, Solver};
use proptest::prelude::*;

use crate::common::{EASY_SOLUTION, HARD_SOLUTION};

/// Part of a full grid, with perhaps one clue changed: unique, ambiguous or impossible.
fn classic_puzzles() -> impl Strategy<Value = Puzzle> {
    let kept = proptest::sample::subsequence((0..81).collect::<Vec<usize>>(), 27..45);
    (any::<bool>(), kept, proptest::option::weighted(0.25, 1..=9u8)).prop_map(|(easy, kept, changed)| {
        let full = if easy { EASY_SOLUTION } else { HARD_SOLUTION }.as_bytes();
        let mut values = [0; 81];
        kept.iter().for_each(|&index| values[index] = full[index] - b'0');
        values[kept[0]] = changed.unwrap_or(values[kept[0]]);
        Puzzle::from_values(Geometry::classic(), &values).unwrap()
    })
}

fn solver(strategy: arcwise_sudoku::Strategy) -> Solver {
    Solver::builder().strategy(strategy).build().unwrap()
}

fn basic_rules() -> Rules {
    "singles,locked-candidates,subsets".parse().unwrap()
}
