//! Places N queens on an N×N board so that none attacks another.
//!
//! `cargo run --release --example queens -- 8`

use arcwise::constraints::AllDifferent;
use arcwise::{Branch, Model, Search, Solver, ValueChoice, VariableChoice};
use arcwise_examples::{Outcome, number, table};

/// The arguments to use when none are given.
pub const DEFAULT: &[&str] = &["8"];

#[cfg(not(test))]
fn main() -> std::process::ExitCode {
    arcwise_examples::run(DEFAULT, solve)
}

/// The answer to print.
pub fn solve(args: &[&str]) -> Outcome {
    let size = number(&args.join(" "), "the board's size", 1..=200)?;

    // One queen to a row, and no two on a column or a diagonal.
    let mut model = Model::new();
    let queens = model.int_vars(size as usize, 0..size);
    for slope in [0, 1, -1] {
        model.post(AllDifferent::new((0..).zip(&queens).map(|(row, &column)| column + slope * row)));
    }

    let branch = Branch::on(&queens).variable(VariableChoice::DomWdeg).value(ValueChoice::Middle);
    let Some(solution) = Solver::new(&model, &Search::new().branch(branch))?.solve()? else {
        return Ok("no solution".into());
    };
    let row = |queen| (0..size).map(move |column| if column == queen { 'Q' } else { '.' });
    Ok(table(solution.values(&queens).into_iter().map(row)))
}
