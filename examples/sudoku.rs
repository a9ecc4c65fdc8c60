//! Solves a Sudoku by building the engine's model and registering each rule.
//!
//! `cargo run --release --example sudoku [PUZZLE]`

use std::error::Error;

use arcwise::{Model, Priority, Search, Solver};
use arcwise_sudoku::Puzzle;
use arcwise_sudoku::model::{Grid, Houses, MostEffect, Rule};
use arcwise_sudoku::rules::{HiddenSingle, LockedCandidates, NakedSubset};

/// By Arto Inkala.
const HARD: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn main() -> Result<(), Box<dyn Error>> {
    let puzzle: Puzzle = std::env::args().nth(1).as_deref().unwrap_or(HARD).parse()?;

    // `Houses` states the rules of Sudoku. The others only prune, each once the earlier are done.
    let mut model = Model::new();
    let grid = Grid::new(&mut model, puzzle.geometry());
    model.post(Houses::new(&grid));
    model.post(Rule::new(&grid, HiddenSingle).priority(Priority::new(1)));
    model.post(Rule::new(&grid, LockedCandidates::POINTING).priority(Priority::new(2)));
    model.post(Rule::new(&grid, NakedSubset::PAIR).priority(Priority::new(3)));

    let search = Search::new().branch(MostEffect::new(&grid)).profile(true);
    let mut solver = Solver::new(&model, &search)?;
    solver.assume(grid.givens(&puzzle))?;
    match solver.solve()?.and_then(|found| grid.solution(&puzzle, &found)) {
        Some(solution) => println!("{solution}"),
        None => println!("no solution"),
    }

    println!("{} guesses", solver.statistics().guesses);
    for rule in solver.propagator_statistics() {
        println!("{:14} {:5} calls {:6} eliminations", rule.name, rule.calls, rule.eliminations);
    }
    Ok(())
}
