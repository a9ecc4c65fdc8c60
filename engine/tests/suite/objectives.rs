//! Objectives in order of priority, and hints, against brute force.

use arcwise::constraints::AllDifferent;
use arcwise::{Branch, Inference, IntVar, LinearExpr, Model, Progress, Search, Session, Solver};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::problems::{VARS, problems};

const LEVELS: [Inference; 6] = [
    Inference::Backtrack,
    Inference::ForwardChecking,
    Inference::Mac,
    Inference::Learning,
    Inference::Auto,
    Inference::Adaptive,
];

fn dot(weights: &[i64], values: &[i64]) -> i64 {
    weights.iter().zip(values).map(|(weight, value)| weight * value).sum()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(15), ..Default::default() })]

    #[test]
    fn the_optimum_is_the_least_in_order_whatever_the_hint(
        problem in problems(0..5),
        weights in vec(vec(-1..=1_i64, VARS), 1..4),
        hint in vec((0..VARS, 0..9_i64), 0..7),
    ) {
        let (mut model, vars) = problem.model();
        for weights in &weights {
            model.then_minimize(LinearExpr::weighted(weights.iter().copied(), &vars));
        }
        model.hint(hint.iter().map(|&(at, value)| (vars[at], value)));
        let solutions = problem.solutions(&problem.all_rules(), &[]);
        let least = solutions.iter().map(|x| Vec::from_iter(weights.iter().map(|w| dot(w, x)))).min();

        // The first two levels would try each of a cost's millions of values.
        for (inference, threads) in LEVELS.into_iter().skip(2).flat_map(|level| [(level, 1), (level, 2)]) {
            let mut solver = Solver::new(&model, &Search::new().inference(inference).threads(threads))?;
            let steps = Vec::from_iter(solver.solutions().map(|found| found.unwrap().objectives()));
            prop_assert!(steps.is_sorted_by(|earlier, later| later < earlier), "{inference:?}: {steps:?}");
            prop_assert_eq!(steps.last(), least.as_ref(), "{:?} on {} threads", inference, threads);
            prop_assert_eq!(solver.count().exact(), Ok(solutions.len() as u64));
        }

        let (mut task, mut last) = (Model::from_json(&model.to_json()?)?.solver()?.into_solutions(), None);
        loop {
            match task.run(20)? {
                Progress::Found(solution) => last = Some(solution.objectives()),
                Progress::Finished => break,
                _ => {}
            }
        }
        prop_assert_eq!(&last, &least);
        let mut session = Session::new(model, &Search::new())?;
        for _ in 0..2 {
            prop_assert_eq!(&session.solve()?.map(|best| best.objectives()), &least);
        }
    }

    #[test]
    fn a_hint_that_is_a_solution_comes_first(problem in problems(0..5), pick in any::<prop::sample::Index>()) {
        let solutions = problem.solutions(&problem.all_rules(), &[]);
        prop_assume!(!solutions.is_empty());
        let ((mut model, vars), wanted) = (problem.model(), pick.get(&solutions));
        model.hint(vars.iter().zip(wanted.iter().copied()));
        for inference in LEVELS {
            for search in [Search::new(), Search::new().branch(Branch::on(&vars))] {
                let found = Solver::new(&model, &search.inference(inference))?.solve()?;
                prop_assert_eq!(&found.unwrap().values(&vars), wanted, "{:?}", inference);
            }
        }
        let found = Session::new(model, &Search::new())?.solve()?;
        prop_assert_eq!(&found.unwrap().values(&vars), wanted);
    }
}

#[test]
fn a_hint_that_is_hard_to_refute_is_given_up() {
    // The hint shuts 14 pigeons into 13 holes, which takes 13! nodes to refute.
    let mut model = Model::new();
    let (holes, pigeons) = (model.int_var(13..=14), model.int_vars(14, 1..=14));
    for (at, &pigeon) in pigeons.iter().enumerate() {
        model.post(pigeon.le(holes));
        pigeons[..at].iter().for_each(|&other| model.post(pigeon.ne(other)));
    }
    model.hint([(holes, 13)]);
    for inference in [Inference::Mac, Inference::Learning, Inference::Adaptive] {
        let search = Search::new().inference(inference).branch(Branch::on([-holes]));
        let mut solver = Solver::new(&model, &search).unwrap();
        solver.set_limits(arcwise::Limits::new().nodes(5000));
        assert_eq!(solver.solve().unwrap().map(|found| found[holes]), Some(14), "{inference:?}");
    }
}

#[test]
fn a_later_hint_and_a_later_objective_replace_the_earlier() {
    let mut model = Model::new();
    let vars = model.int_vars(3, 1..=3);
    model.post(AllDifferent::new(&vars));
    model.hint([(vars[0], 2)]);
    model.hint([(vars[0], 3), (vars[1], 99)]);
    assert_eq!(model.solver().unwrap().solve().unwrap().unwrap()[vars[0]], 3);

    model.minimize(vars[0]);
    model.then_minimize(vars[1]);
    model.maximize(vars[1]);
    model.then_maximize(vars[2]);
    let best = model.solver().unwrap().solve().unwrap().unwrap();
    assert_eq!(
        (best.values(&vars), best.objectives(), best.objective()),
        (vec![1, 3, 2], vec![3, 2], Some(3))
    );

    model.hint([(Model::new().int_var(0..=1), 0)]);
    assert!(model.check().unwrap_err().to_string().contains("another model"));
}

#[test]
fn the_first_solution_takes_the_cheap_end_of_each_term() {
    let mut model = Model::new();
    let vars: Vec<IntVar> = model.int_vars(4, 0..=9);
    let revenue = model.define(3 * vars[0] + 2 * vars[1]);
    model.maximize(revenue - 5 * vars[2] + 2 * vars[3]);
    for inference in [Inference::Mac, Inference::Learning] {
        let mut solver = Solver::new(&model, &Search::new().inference(inference)).unwrap();
        assert_eq!(solver.solutions().next().unwrap().unwrap().values(&vars), [9, 9, 0, 9]);
    }
}
