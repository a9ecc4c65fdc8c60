//! Nonograms: each row and column shows the lengths of its runs of filled cells.
//!
//! The arguments are the rows' clues and the columns', with `/` between lines and 0 for an empty one:
//! `cargo run --release --example nonogram -- 1,1/3/1 2/2/2`

use arcwise::constraints::Regular;
use arcwise::{IntVar, Model};
use arcwise_examples::{Outcome, number, table};

/// The arguments to use when none are given.
pub const DEFAULT: &[&str] = &["2,2/7/7/5/3/1", "2/4/5/5/5/4/2"];

#[cfg(not(test))]
fn main() -> std::process::ExitCode {
    arcwise_examples::run(DEFAULT, solve)
}

/// The answer to print.
pub fn solve(args: &[&str]) -> Outcome {
    let [rows, columns] = args else { return Err("give the rows' clues, and then the columns'".into()) };
    let (rows, columns) = (clues(rows)?, clues(columns)?);

    let mut model = Model::new();
    let grid = model.int_grid(rows.len(), columns.len(), 0..=1);
    for (row, runs) in grid.iter().zip(&rows) {
        model.post(has_runs(row.clone(), runs));
    }
    for (column, runs) in columns.iter().enumerate() {
        model.post(has_runs(grid.iter().map(|row| row[column]), runs));
    }

    let Some(solution) = model.solver()?.solve()? else { return Ok("no solution".into()) };
    Ok(table(grid.iter().map(|row| row.iter().map(|&cell| if solution[cell] == 1 { '#' } else { '.' }))))
}

/// The runs 2, 1 make the pattern 0 1 1 0 1 0. A state is a place in it, and a 0 may repeat.
fn has_runs(line: impl IntoIterator<Item = IntVar>, runs: &[i64]) -> Regular {
    let mut pattern = vec![0];
    for &run in runs.iter().filter(|&&run| run > 0) {
        pattern.extend((0..run).map(|_| 1).chain([0]));
    }
    let last = pattern.len() - 1;
    let steps = (0..last).map(|state| (state, pattern[state + 1], state + 1));
    let repeats = (0..=last).filter(|&state| pattern[state] == 0).map(|state| (state, 0, state));
    Regular::new(line, 0, steps.chain(repeats), [last.saturating_sub(1), last])
}

fn clues(lines: &str) -> Outcome<Vec<Vec<i64>>> {
    lines.split('/').map(|line| line.split(',').map(|run| number(run, "a run", 0..=1000)).collect()).collect()
}
