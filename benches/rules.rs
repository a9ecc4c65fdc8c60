//! What each list of rules and each order costs, beside arc-consistent alldifferent.

use std::hint::black_box;

use arcwise::{Inference, Model, Priority, Search};
use arcwise_sudoku::model::{Grid, MostEffect, Rule};
use arcwise_sudoku::rules::LockedCandidates;
use arcwise_sudoku::{Count, Order, Puzzle, Solver, SolverBuilder, Strategy};
use criterion::{Criterion, criterion_group, criterion_main};

/// By Arto Inkala.
const HARD: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/// Minimal puzzles with the solution of `seed`, each thinned in an order of its own.
fn minimal_puzzles(seed: &Puzzle) -> Vec<Puzzle> {
    let mut solver = Solver::new();
    let full = Puzzle::from(solver.first_solution(seed).unwrap().unwrap());
    let thinned = |stride: usize| {
        let mut puzzle = full.clone();
        for cell in (0..81).map(|step| full.geometry().cells()[step * stride % 81]) {
            puzzle.set_clue(cell, None);
            if solver.count(&puzzle, Some(2)) != Ok(Count::Exactly(1)) {
                puzzle.set_clue(cell, full.clue(cell));
            }
        }
        puzzle
    };
    (1..81).filter(|stride| stride % 3 != 0).map(thinned).collect()
}

fn settings() -> Vec<(String, SolverBuilder)> {
    let engine = Solver::builder().strategy(Strategy::Rules);
    let lists =
        ["naked-single", "singles", "singles,pointing", "singles,locked-candidates", "singles,subsets"];
    let by_list = lists.map(|list| (list.to_owned(), engine.clone().rules(list.parse().unwrap())));
    let by_order = [Order::Input, Order::SmallestDomain]
        .map(|order| (format!("order {order}"), engine.clone().order(order)));
    let mac = ("mac".to_owned(), Solver::builder().strategy(Strategy::Mac));
    by_list.into_iter().chain(by_order).chain([mac]).collect()
}

fn rules(criterion: &mut Criterion) {
    let hard: Puzzle = HARD.parse().unwrap();
    for (name, puzzles) in [("minimal", minimal_puzzles(&hard)), ("hard", vec![hard])] {
        let mut group = criterion.benchmark_group(name);
        for (label, builder) in settings() {
            let mut solver = builder.build().unwrap();
            group.bench_function(label, |bencher| {
                bencher.iter(|| puzzles.iter().for_each(|puzzle| drop(black_box(solver.solve(puzzle)))));
            });
        }
        group.finish();
    }
}

/// Pointing inside the propagator of the houses, and as one of its own.
fn joining(criterion: &mut Criterion) {
    let (puzzles, mut group) =
        (minimal_puzzles(&HARD.parse().unwrap()), criterion.benchmark_group("pointing"));
    for (label, joined) in [("joined", "singles,pointing"), ("apart", "singles")] {
        let mut model = Model::new();
        let grid = Grid::new(&mut model, puzzles[0].geometry());
        grid.post_rules(&mut model, &joined.parse().unwrap());
        if label == "apart" {
            model.post(Rule::new(&grid, LockedCandidates::POINTING).priority(Priority::new(3)));
        }
        let search = Search::new().inference(Inference::Mac).branch(MostEffect::new(&grid));
        let mut solver = arcwise::Solver::new(&model, &search).unwrap();
        let mut solve = |puzzle| {
            solver.assume(grid.givens(puzzle)).unwrap();
            assert_eq!(solver.count().exact(), Ok(1));
        };
        group.bench_function(label, |bencher| bencher.iter(|| puzzles.iter().for_each(&mut solve)));
    }
    group.finish();
}

criterion_group!(benches, rules, joining);
criterion_main!(benches);
