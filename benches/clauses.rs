//! Conflicts a second on random 3-SAT at the threshold, where the clause database takes all the time.

use arcwise::constraints::Clause;
use arcwise::{Inference, Limits, Model, Search, Solver};
use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};

/// 4.26 clauses for each variable, each over three different ones.
fn three_sat(var_count: usize) -> Model {
    let (mut model, mut random) = (Model::new(), fastrand::Rng::with_seed(1));
    let mut vars = model.bool_vars(var_count);
    for _ in 0..var_count * 426 / 100 {
        random.shuffle(&mut vars);
        model.post(Clause::new(vars[..3].iter().map(|&var| if random.bool() { var } else { !var })));
    }
    model
}

fn conflicts(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("random 3-SAT");
    group.sample_size(10);
    for var_count in [200, 300] {
        let model = three_sat(var_count);
        for inference in [Inference::Learning, Inference::Mac] {
            let mut solver =
                Solver::new(&model, &Search::new().inference(inference)).expect("the model has no mistake");
            solver.set_limits(Limits::new().nodes(100_000));
            // Every call is the same search, so the first tells how many conflicts each has.
            let _ = solver.solve();
            group.throughput(Throughput::Elements(solver.statistics().failures));
            group.bench_function(BenchmarkId::new(inference.to_string(), var_count), |bencher| {
                bencher.iter(|| solver.solve());
            });
        }
    }
    group.finish();
}

criterion_group!(benches, conflicts);
criterion_main!(benches);
