//! Counting by work stealing, on one thread and on every core.

use arcwise::constraints::{AllDifferent, Strength};
use arcwise::{Branch, Count, Model, Search, Solver, VariableChoice};
use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};

fn count_queens(criterion: &mut Criterion) {
    let mut model = Model::new();
    let queens = model.int_vars(12, 1..=12);
    for slope in [0, 1, -1] {
        let lines = (0..).zip(&queens).map(|(row, &queen)| queen + slope * row);
        model.post(AllDifferent::new(lines).strength(Strength::Value));
    }
    let search = Search::new().branch(Branch::on(queens).variable(VariableChoice::SmallestDomain));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);

    let mut group = criterion.benchmark_group("count 12 queens");
    group.sample_size(10);
    for threads in [1, cores.max(2)] {
        let mut solver =
            Solver::new(&model, &search.clone().threads(threads)).expect("the model has no mistake");
        group.bench_function(BenchmarkId::new("threads", threads), |bencher| {
            bencher.iter(|| assert_eq!(solver.count(), Count::Exactly(14_200)));
        });
    }
    group.finish();
}

criterion_group!(benches, count_queens);
criterion_main!(benches);
