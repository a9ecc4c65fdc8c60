//! A closed knight's tour: the knight visits every square once, and returns to the first.
//!
//! `cargo run --release --example knights_tour -- 8`

use arcwise::constraints::Circuit;
use arcwise::{Branch, Model, Search, Solver, VariableChoice};
use arcwise_examples::{Outcome, number, table};

/// The arguments to use when none are given.
pub const DEFAULT: &[&str] = &["8"];

#[cfg(not(test))]
fn main() -> std::process::ExitCode {
    arcwise_examples::run(DEFAULT, solve)
}

/// The answer to print.
pub fn solve(args: &[&str]) -> Outcome {
    let size = number(&args.join(" "), "the board's size", 3..=30)?;
    if size % 2 == 1 {
        return Ok("no solution: each move changes colour, and one colour has more squares".into());
    }

    // Each square's variable is the square that comes next.
    let mut model = Model::new();
    let squares = 0..size * size;
    let is_move = |from: i64, to: i64| ((from / size - to / size) * (from % size - to % size)).abs() == 2;
    let moves = |from| squares.clone().filter(|&to| is_move(from, to)).collect::<Vec<_>>();
    let next: Vec<_> = squares.clone().map(|from| model.int_var(moves(from))).collect();
    model.post(Circuit::new(&next));

    // As in Warnsdorff's rule, the squares with the fewest ways out go first.
    let search = Search::new().branch(Branch::on(&next).variable(VariableChoice::SmallestDomain)).free(true);
    let Some(solution) = Solver::new(&model, &search)?.solve()? else { return Ok("no solution".into()) };
    let (mut steps, mut square) = (vec![0; next.len()], 0);
    for step in 1..=next.len() {
        steps[square] = step;
        square = solution[next[square]] as usize;
    }
    Ok(table(steps.chunks(size as usize)))
}
