//! What rating, explaining and a hint cost at each level, beside solving.

use std::hint::black_box;

use arcwise_sudoku::logic::{Explainer, Level};
use arcwise_sudoku::{Count, Digit, Geometry, Puzzle, Solver};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

fn random_minimal_puzzle(solver: &mut Solver, random: &mut fastrand::Rng) -> Puzzle {
    let mut start = Puzzle::new(Geometry::classic());
    let mut cells = start.geometry().cells().to_vec();
    random.shuffle(&mut cells);
    (1..=9).zip(&cells).for_each(|(digit, &cell)| start.set_clue(cell, Digit::new(digit)));
    let full = Puzzle::from(solver.first_solution(&start).unwrap().unwrap());
    let mut puzzle = full.clone();
    for cell in cells {
        puzzle.set_clue(cell, None);
        if solver.count(&puzzle, Some(2)) != Ok(Count::Exactly(1)) {
            puzzle.set_clue(cell, full.clue(cell));
        }
    }
    puzzle
}

fn rating(criterion: &mut Criterion) {
    let (mut solver, mut explainer, mut random) =
        (Solver::new(), Explainer::new(), fastrand::Rng::with_seed(1));
    let all: Vec<_> = (0..500).map(|_| random_minimal_puzzle(&mut solver, &mut random)).collect();
    let mut sets = vec![("all", all.clone())];
    for &level in Level::ALL {
        let of_level = all.iter().filter(|puzzle| explainer.rate(puzzle).unwrap().level() == level);
        sets.push((level.name(), of_level.cloned().collect()));
    }
    for (name, puzzles) in sets {
        let mut group = criterion.benchmark_group(name);
        group.sample_size(10).throughput(Throughput::Elements(puzzles.len() as u64));
        let mut time = |task: &str, run: &mut dyn FnMut(&Puzzle)| {
            group.bench_function(task, |bencher| bencher.iter(|| puzzles.iter().for_each(&mut *run)));
        };
        time("solve", &mut |puzzle| drop(black_box(solver.solve(puzzle))));
        time("hint", &mut |puzzle| drop(black_box(explainer.hint(puzzle))));
        time("rate", &mut |puzzle| _ = black_box(explainer.rate(puzzle)));
        time("explain", &mut |puzzle| drop(black_box(explainer.explain(puzzle))));
        group.finish();
    }
}

criterion_group!(benches, rating);
criterion_main!(benches);
