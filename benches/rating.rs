//! What rating, explaining and a hint cost at each level, beside solving.

use std::hint::black_box;

use arcwise_sudoku::generate::Generator;
use arcwise_sudoku::logic::{Explainer, Level};
use arcwise_sudoku::{Puzzle, Solver};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

fn rating(criterion: &mut Criterion) {
    let (mut solver, mut explainer) = (Solver::new(), Explainer::new());
    let mut generator = Generator::builder().minimal(true).build().unwrap();
    let all: Vec<_> = (0..500).map(|_| generator.generate().unwrap()).collect();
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
