//! Budgets of work, and the turns of an adaptive search.

use std::sync::{Arc, Mutex};

use arcwise::{
    Branch, Conflict, Count, Domains, Event, Inference, IntVar, Limits, Model, Progress, Propagator,
    Restarts, Search, Setup, Solution, Solver, Statistics, Status, Stopped, Task, ValueChoice,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::problems::{claims, langford, problems};
use crate::search::{Less, queens};

fn searches(vars: &[IntVar]) -> Vec<Search> {
    use Inference::*;
    let random =
        Search::new().branch(Branch::on(vars).value(ValueChoice::Random)).restarts(Restarts::Luby(2));
    let levels = [Adaptive, Auto, Backtrack, ForwardChecking, Mac, Probing, Learning];
    levels
        .into_iter()
        .flat_map(|level| [Search::new().inference(level), random.clone().inference(level)])
        .collect()
}

/// Runs to the end on these budgets, round and round.
fn finish(mut task: Task, budgets: &[u64]) -> (Vec<Solution>, u64, Statistics) {
    let mut found = Vec::new();
    for &budget in budgets.iter().cycle() {
        match task.run(budget).unwrap() {
            Progress::Found(solution) => found.push(solution),
            Progress::Finished => break,
            _ => {}
        }
    }
    assert_eq!(task.run(1), Ok(Progress::Finished));
    (found, task.found(), task.statistics())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(14),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn pauses_change_nothing(problem in problems(3..9), assumed in claims(0..2), budgets in vec(1..60_u64, 1..6)) {
        let (mut model, vars) = problem.model();
        let expected = problem.solutions(&problem.all_rules(), &assumed);
        for optimizing in [false, true] {
            if optimizing {
                model.maximize(vars[2] + 5);
            }
            for search in searches(&vars) {
                let mut solver = Solver::new(&model, &search)?;
                solver.assume(problem.atoms(&assumed, &vars))?;
                prop_assert_eq!(finish(solver.clone().into_count(), &budgets).1, expected.len() as u64);
                let (found, _, effort) = finish(solver.clone().into_solutions(), &budgets);
                prop_assert_eq!(&found, &solver.solutions().collect::<Result<Vec<_>, _>>()?, "{:?}", search);
                prop_assert_eq!(effort, solver.statistics(), "{:?}", search);
                if optimizing {
                    let optimum = expected.iter().map(|x| x[2] + 5).max();
                    prop_assert_eq!(found.last().and_then(Solution::objective), optimum);
                } else {
                    let mut tuples = Vec::from_iter(found.iter().map(|found| found.values(&vars)));
                    tuples.sort();
                    prop_assert_eq!(&tuples, &expected);
                }
            }
        }
    }
}

#[test]
fn a_task_pauses_within_an_endless_propagation() {
    let mut model = Model::new();
    let (x, y) = (model.int_var(0..=1 << 60), model.int_var(0..=1 << 60));
    model.post(Less(x, y));
    model.post(Less(y, x));
    let mut task = Solver::new(&model, &Search::new().presolve(false)).unwrap().into_solutions();
    for slices in 1..=3 {
        assert_eq!(task.run(1_000), Ok(Progress::Paused));
        assert!((1_000 * slices..1_010 * slices).contains(&task.statistics().work));
    }
}

#[test]
fn limits_apply_to_the_whole_task_and_the_solver_comes_back() {
    let mut solver = queens(8).0.solver().unwrap();
    solver.set_limits(Limits::new().work(5_000));
    let (count, mut task) = (solver.clone().count(), solver.into_count());
    while task.run(300) == Ok(Progress::Paused) {}
    assert_eq!(task.run(300), Err(Stopped::WorkLimit));
    assert_eq!(count, Count::AtLeast(task.found(), Stopped::WorkLimit));
    let mut solver = task.into_solver();
    solver.set_limits(Limits::new());
    assert_eq!(solver.count(), Count::Exactly(92));
}

#[test]
fn threads_share_a_limit_on_work() {
    let mut solver = Solver::new(&queens(30).0, &Search::new().threads(2)).unwrap();
    solver.set_limits(Limits::new().work(100_000));
    assert_eq!(solver.count().exact(), Err(Stopped::WorkLimit));
    assert!((100_000..200_000).contains(&solver.statistics().work));
}

/// OEIS A014552 has 150 pairings of order 8 and none of order 9, not counting mirror images.
#[test]
fn changing_turns_loses_and_repeats_no_solution() {
    for (order, count) in [(8, 300), (9, 0)] {
        let (mut model, firsts) = langford(order);
        model.int_vars(2, 0..=1);
        let free = Search::new().distinct_on(&firsts);
        for search in [free.clone(), free.branch(Branch::on(firsts.iter().rev()))] {
            let mut solver = Solver::new(&model, &search).unwrap();
            let (_, paused_count, effort) = finish(solver.clone().into_count(), &[997, 13]);
            assert_eq!((paused_count, solver.count()), (count, Count::Exactly(count)));
            assert_eq!(effort, solver.statistics());
            assert_eq!(Solver::new(&model, &search.threads(2)).unwrap().count(), Count::Exactly(count));
        }
    }
}

#[test]
fn changing_turns_keeps_the_order_of_a_brancher() {
    let (model, firsts) = langford(8);
    let search = Search::new().branch(Branch::on(&firsts));
    for search in [search.clone(), search.distinct_on(&firsts)] {
        let mut solver = Solver::new(&model, &search).unwrap();
        let found = Vec::from_iter(solver.solutions().map(|found| found.unwrap().values(&firsts)));
        assert!(found.len() == 300 && found.is_sorted_by(|a, b| a < b));
    }
}

/// Notes, whenever its variable is assigned, whether the search is learning.
#[derive(Clone)]
struct Spy(IntVar, Arc<Mutex<Vec<bool>>>);

impl Propagator for Spy {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch(self.0, Event::Fixed);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        self.1.lock().unwrap().push(domains.is_learning());
        Ok(Status::Fixpoint)
    }
}

#[test]
fn learning_gives_way_where_it_does_not_pay_and_is_tried_again() {
    let ((mut model, firsts), notes) = (langford(10), Arc::<Mutex<Vec<bool>>>::default());
    firsts.iter().for_each(|&first| model.post(Spy(first, notes.clone())));
    assert_eq!(model.solver().unwrap().count(), Count::Exactly(0));
    let notes = notes.lock().unwrap();
    let learning = notes.iter().filter(|&&learning| learning).count();
    assert!(4 * learning < notes.len(), "{learning} of {}", notes.len());
    assert!(notes.windows(2).filter(|pair| pair == &[false, true]).count() > 2);
}

/// Plain search meets the contradiction among the last variables again under each of the 2³⁰ ways
/// to assign the first.
#[test]
fn a_brancher_switches_learning_off_only_under_auto() {
    let mut model = Model::new();
    let (idle, pigeons) = (model.int_vars(30, 0..=1), model.int_vars(4, 1..=3));
    for (place, &pigeon) in pigeons.iter().enumerate() {
        pigeons[..place].iter().for_each(|&other| model.post(pigeon.ne(other)));
    }
    let search = Search::new().presolve(false).branch(Branch::on(idle));
    for (search, expected) in
        [(search.clone(), Ok(None)), (search.inference(Inference::Auto), Err(Stopped::NodeLimit))]
    {
        let mut solver = Solver::new(&model, &search).unwrap();
        solver.set_limits(Limits::new().nodes(1_000));
        assert_eq!(solver.solve(), expected);
    }
}
