//! The strengths of `AllDifferent`, and its pairs, side by side on problems that favour each.

use arcwise::constraints::{AllDifferent, NotEqual, Strength};
use arcwise::{Branch, Inference, IntVar, Model, Search, Solver, VariableChoice};
use criterion::{Criterion, criterion_group, criterion_main};

/// Makes the variables of a problem, and returns the groups that must be all different.
type Problem = fn(&mut Model) -> Vec<Vec<IntVar>>;

/// Hall sets are rare here, so the search for them is wasted.
fn queens(model: &mut Model) -> Vec<Vec<IntVar>> {
    let queens = model.int_vars(10, 0..10);
    let line = |slope: i64| (0..).zip(&queens).map(|(row, &queen)| queen + slope * row).collect();
    [0, 1, -1].map(line).into()
}

/// Langford pairs: the two copies of `k` have `k` numbers between them.
fn langford(model: &mut Model) -> Vec<Vec<IntVar>> {
    let pair = |k: i64| {
        let first = model.int_var(0..19 - k);
        [first, first + k + 1]
    };
    vec![(1..=10).flat_map(pair).collect()]
}

/// A Latin square of order 20 with scattered holes.
fn latin_square(model: &mut Model) -> Vec<Vec<IntVar>> {
    const ORDER: usize = 20;
    let mut state = 1u64;
    let mut cell = |at: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        let given = ((at / ORDER + at % ORDER) % ORDER) as i64;
        if (state >> 33) % 100 < 42 { model.int_var(0..ORDER as i64) } else { model.constant(given) }
    };
    let cells: Vec<_> = (0..ORDER * ORDER).map(&mut cell).collect();
    let columns = (0..ORDER).map(|column| cells[column..].iter().step_by(ORDER).copied().collect());
    cells.chunks(ORDER).map(<[_]>::to_vec).chain(columns).collect()
}

/// Nine pigeons for eight holes, among others that have room.
fn pigeons(model: &mut Model) -> Vec<Vec<IntVar>> {
    vec![[model.int_vars(9, 0..8), model.int_vars(20, 0..100)].concat()]
}

fn solver(problem: Problem, strength: Option<Strength>) -> Solver {
    let mut model = Model::new();
    let groups = problem(&mut model);
    for group in &groups {
        match strength {
            Some(strength) => model.post(AllDifferent::new(group).strength(strength)),
            None => (0..group.len())
                .for_each(|at| group[..at].iter().for_each(|&x| model.post(NotEqual::new(x, group[at])))),
        }
    }
    let branch = Branch::on(groups.concat()).variable(VariableChoice::SmallestDomain);
    Solver::new(&model, &Search::new().inference(Inference::Mac).branch(branch)).expect("a valid model")
}

fn count_solutions(criterion: &mut Criterion) {
    let problems: [(_, Problem); 4] =
        [("queens", queens), ("langford", langford), ("latin square", latin_square), ("pigeons", pigeons)];
    for (name, problem) in problems {
        let mut group = criterion.benchmark_group(name);
        group.sample_size(10);
        for strength in [None, Some(Strength::Value), Some(Strength::Bounds), Some(Strength::Domain)] {
            let mut solver = solver(problem, strength);
            let label = strength.map_or("Pairs".into(), |strength| format!("{strength:?}"));
            group.bench_function(label, |bencher| bencher.iter(|| solver.count()));
        }
    }
}

criterion_group!(benches, count_solutions);
criterion_main!(benches);
