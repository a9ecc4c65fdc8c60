//! The levels of inference on n queens, and every Sudoku strategy on puzzles made here.

use std::hint::black_box;
use std::time::Duration;

use arcwise::constraints::{AllDifferent, Strength};
use arcwise::{Branch, Inference, Model, Search};
use arcwise_sudoku::{Count, Digit, Geometry, Puzzle, Solver, Strategy};
use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use fastrand::Rng;

const PUZZLES: usize = 20;

fn queens(criterion: &mut Criterion) {
    let mut model = Model::new();
    let queens = model.int_vars(9, 1..=9);
    for slope in [0, 1, -1] {
        let lines = (0..).zip(&queens).map(|(row, &queen)| queen + slope * row);
        model.post(AllDifferent::new(lines).strength(Strength::Value));
    }
    let search = Search::new().branch(Branch::on(queens));
    let mut group = criterion.benchmark_group("count 9 queens");
    for level in [Inference::Backtrack, Inference::ForwardChecking, Inference::Mac, Inference::Probing] {
        let mut solver = arcwise::Solver::new(&model, &search.clone().inference(level)).unwrap();
        group.bench_function(BenchmarkId::from_parameter(level), |bencher| {
            bencher.iter(|| assert_eq!(solver.count().exact(), Ok(352)));
        });
    }
}

/// A puzzle with one solution and no clue to spare, dug out of a random grid.
fn minimal_puzzle(random: &mut Rng) -> Puzzle {
    let (mut solver, mut puzzle) = (Solver::new(), Puzzle::new(Geometry::classic()));
    let mut cells = puzzle.geometry().cells().to_vec();
    for &cell in &cells {
        while puzzle.clue(cell).is_none() || solver.count(&puzzle, Some(1)) == Ok(Count::Exactly(0)) {
            puzzle.set_clue(cell, Digit::new(random.u8(1..=9)));
        }
    }
    random.shuffle(&mut cells);
    for cell in cells {
        let clue = puzzle.clue(cell);
        puzzle.set_clue(cell, None);
        if solver.count(&puzzle, Some(2)) != Ok(Count::Exactly(1)) {
            puzzle.set_clue(cell, clue);
        }
    }
    puzzle
}

fn sudoku(criterion: &mut Criterion) {
    let mut random = Rng::with_seed(1);
    let puzzles: Vec<_> = (0..PUZZLES).map(|_| minimal_puzzle(&mut random)).collect();
    let mut group = criterion.benchmark_group("prove minimal puzzles unique");
    group.throughput(Throughput::Elements(PUZZLES as u64));
    for &strategy in Strategy::ALL.iter().filter(|&&strategy| strategy != Strategy::Auto) {
        let mut solver = Solver::builder().strategy(strategy).build().unwrap();
        group.bench_function(BenchmarkId::from_parameter(strategy), |bencher| {
            bencher.iter(|| {
                for puzzle in &puzzles {
                    assert_eq!(solver.count(black_box(puzzle), Some(2)), Ok(Count::Exactly(1)));
                }
            });
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1));
    targets = queens, sudoku
}
criterion_main!(benches);
