//! Seeded random models: with and without learning, on one thread and on several, against brute force.

use std::collections::BTreeSet;

use arcwise::constraints::{AllDifferent, NotEqual, Strength};
use arcwise::{
    Atom, Branch, Conflict, Count, Diagnosis, Domains, Event, Inference, IntVar, Limits, Model, Propagator,
    Restarts, Search, Setup, Solver, Status, Stopped,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::search::{Less, queens};

const VARS: usize = 6;
const VALUES: i64 = 5;

/// A rule over places in the tuple of values.
#[derive(Clone, Debug)]
enum Rule {
    Less(usize, usize),
    Differ(usize, usize),
    AllDifferent(Vec<usize>, Strength),
    NotMultiple(Vec<usize>, i64),
    AtMost(usize, i64),
}

impl Rule {
    fn holds(&self, x: &[i64]) -> bool {
        match self {
            Self::Less(a, b) => x[*a] < x[*b],
            Self::Differ(a, b) => x[*a] != x[*b],
            Self::AllDifferent(places, _) => {
                BTreeSet::from_iter(places.iter().map(|&at| x[at])).len() == places.len()
            }
            Self::NotMultiple(places, of) => places.iter().map(|&at| x[at]).sum::<i64>() % of != 0,
            Self::AtMost(a, max) => x[*a] <= *max,
        }
    }

    fn post(&self, name: String, model: &mut Model, x: &[IntVar]) {
        let pick = |places: &[usize]| Vec::from_iter(places.iter().map(|&at| x[at]));
        match self {
            Self::Less(a, b) => model.post_named(name, Less(x[*a], x[*b])),
            Self::Differ(a, b) => model.post_named(name, NotEqual::new(x[*a], x[*b])),
            Self::AllDifferent(places, strength) => {
                model.post_named(name, AllDifferent::new(pick(places)).strength(*strength))
            }
            Self::NotMultiple(places, of) => model.post_named(name, NotMultiple(pick(places), *of)),
            Self::AtMost(a, max) => model.post_named(name, x[*a].at_most(*max)),
        }
    }
}

/// A user's rule that knows nothing of learning: the sum is no multiple of a number.
#[derive(Clone)]
struct NotMultiple(Vec<IntVar>, i64);

impl Propagator for NotMultiple {
    fn attach(&mut self, setup: &mut Setup) {
        self.0.iter().for_each(|&var| setup.watch(var, Event::Fixed));
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let sum: i64 = self.0.iter().filter_map(|&var| domains.value(var)).sum();
        match Vec::from_iter(self.0.iter().filter(|&&var| !domains.is_fixed(var)))[..] {
            [] if sum % self.1 == 0 => return Err(Conflict),
            [&last] => {
                for value in Vec::from_iter(domains.values(last).filter(|value| (sum + value) % self.1 == 0))
                {
                    domains.remove(last, value)?;
                }
            }
            _ => {}
        }
        Ok(Status::Fixpoint)
    }
}

#[derive(Clone, Debug)]
struct Problem {
    rules: Vec<Rule>,
    /// The distance between values, which decides how the domains are stored.
    step: i64,
}

fn problems(rules: std::ops::Range<usize>) -> impl Strategy<Value = Problem> {
    let places = |count| prop::sample::subsequence(Vec::from_iter(0..VARS), count).prop_shuffle();
    let strength = prop::sample::select(vec![Strength::Value, Strength::Bounds, Strength::Domain]);
    let rule = prop_oneof![
        2 => places(2..3).prop_map(|at| Rule::Less(at[0], at[1])),
        2 => places(2..3).prop_map(|at| Rule::Differ(at[0], at[1])),
        2 => (places(3..5), strength).prop_map(|(at, strength)| Rule::AllDifferent(at, strength)),
        6 => (places(2..4), 2..5_i64).prop_map(|(at, of)| Rule::NotMultiple(at, of)),
        1 => (0..VARS, 0..VALUES).prop_map(|(at, max)| Rule::AtMost(at, max)),
    ];
    let step = prop::sample::select(vec![1, 1, 7, 101, 1_000_003]);
    (prop::collection::vec(rule, rules), step).prop_map(|(rules, step)| Problem { rules, step })
}

impl Problem {
    fn model(&self) -> (Model, Vec<IntVar>) {
        let mut model = Model::new();
        let vars = model.int_vars(VARS, Vec::from_iter((0..VALUES).map(|rank| rank * self.step)));
        self.rules
            .iter()
            .enumerate()
            .for_each(|(place, rule)| rule.post(place.to_string(), &mut model, &vars));
        (model, vars)
    }

    fn brute_force(&self, enabled: impl Fn(usize) -> bool) -> impl Iterator<Item = Vec<i64>> {
        let tuple =
            |rank: i64| Vec::from_iter((0..VARS as u32).map(|at| rank / VALUES.pow(at) % VALUES * self.step));
        let accepts =
            move |x: &Vec<i64>| self.rules.iter().enumerate().all(|(at, rule)| !enabled(at) || rule.holds(x));
        (0..VALUES.pow(VARS as u32)).map(tuple).filter(accepts)
    }
}

fn searches(vars: &[IntVar]) -> Vec<Search> {
    let (learning, branch) = (Search::new().inference(Inference::Learning), Branch::on(vars));
    let alone = [
        Search::new(),
        Search::new().inference(Inference::Mac),
        Search::new().inference(Inference::ForwardChecking),
        Search::new().branch(branch.clone()),
        learning.clone().restarts(Restarts::Luby(1)),
        learning.clone().branch(branch.clone()),
        learning.branch(branch).free(true).restarts(Restarts::Constant(2)),
    ];
    alone.iter().flat_map(|search| [1, 3].map(|threads| search.clone().threads(threads))).collect()
}

fn sorted(mut tuples: Vec<Vec<i64>>) -> Vec<Vec<i64>> {
    tuples.sort();
    tuples
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(6), ..Default::default() })]

    #[test]
    fn every_search_lists_the_solutions(problem in problems(3..11)) {
        let ((model, vars), expected) = (problem.model(), sorted(problem.brute_force(|_| true).collect()));
        let halves = Vec::from_iter(BTreeSet::from_iter(expected.iter().map(|x| x[3..].to_vec())));
        for search in searches(&vars) {
            let mut solver = Solver::new(&model, &search)?;
            let found = solver.solutions().map(|found| found.unwrap().values(&vars)).collect();
            prop_assert_eq!(&sorted(found), &expected, "{:?}", search);
            prop_assert_eq!(solver.count(), Count::Exactly(expected.len() as u64));
            prop_assert_eq!(solver.solve()?.map(|found| expected.contains(&found.values(&vars))), expected.first().map(|_| true));

            let mut solver = Solver::new(&model, &search.distinct_on(&vars[3..]))?;
            let found = solver.solutions().map(|found| found.unwrap().values(&vars[3..])).collect();
            prop_assert_eq!(&sorted(found), &halves);
        }
    }

    #[test]
    fn every_search_proves_the_optimum(problem in problems(3..11), target in 0..VARS) {
        let (mut model, vars) = problem.model();
        model.maximize(vars[target]);
        let optimum = problem.brute_force(|_| true).map(|x| x[target]).max();
        for search in searches(&vars) {
            let found = Solver::new(&model, &search)?.solutions().collect::<Result<Vec<_>, _>>()?;
            prop_assert!(found.iter().all(|found| problem.rules.iter().all(|rule| rule.holds(&found.values(&vars)))));
            prop_assert!(found.is_sorted_by(|a, b| a.objective() < b.objective()));
            prop_assert_eq!(found.last().and_then(|best| best.objective()), optimum, "{:?}", search);
        }
    }

    #[test]
    fn conflicting_constraints_are_minimal(problem in problems(8..20)) {
        let solvable = |enabled: &dyn Fn(usize) -> bool| problem.brute_force(enabled).next().is_some();
        match problem.model().0.diagnose(&Limits::new())? {
            Diagnosis::Minimal(names) => {
                let blamed = Vec::from_iter(names.iter().map(|name| name.parse::<usize>().unwrap()));
                prop_assert!(!solvable(&|at| blamed.contains(&at)));
                prop_assert!(blamed.iter().all(|&spared| solvable(&|at| at != spared && blamed.contains(&at))));
            }
            diagnosis => prop_assert!(diagnosis == Diagnosis::Satisfiable && solvable(&|_| true)),
        }
    }

    #[test]
    fn conflicting_assumptions_are_minimal(
        problem in problems(2..6),
        picks in prop::collection::vec((0..VARS, 0..VALUES, 0..4_usize), 1..12),
    ) {
        let ((model, vars), solutions) = (problem.model(), Vec::from_iter(problem.brute_force(|_| true)));
        let kinds = [IntVar::is, IntVar::is_not, IntVar::at_least, IntVar::at_most];
        let atoms = Vec::from_iter(picks.iter().map(|&(at, rank, kind)| kinds[kind](vars[at], rank * problem.step)));
        let holds = |atom: &Atom, x: &[i64]| vars.iter().zip(x).any(|(&var, &value)| atom.var() == var && atom.holds_for(value));
        let solvable = |atoms: &[Atom]| solutions.iter().any(|x| atoms.iter().all(|atom| holds(atom, x)));
        for inference in [Inference::Auto, Inference::Backtrack] {
            let mut solver = Solver::new(&model, &Search::new().inference(inference))?;
            solver.assume(atoms.clone())?;
            match solver.diagnose() {
                Diagnosis::Minimal(blamed) => {
                    prop_assert!(!solvable(&blamed) && blamed.iter().all(|atom| atoms.contains(atom)));
                    prop_assert!((0..blamed.len()).all(|spared| solvable(&[&blamed[..spared], &blamed[spared + 1..]].concat())));
                }
                diagnosis => prop_assert!(diagnosis == Diagnosis::Satisfiable && solvable(&atoms)),
            }
        }
    }
}

#[test]
fn long_searches_match_the_published_queens_counts() {
    let (model, vars) = queens(10);
    for search in searches(&vars).into_iter().step_by(3) {
        assert_eq!(Solver::new(&model, &search).unwrap().count(), Count::Exactly(724), "{search:?}");
    }
}

/// Pigeons need exponentially many nogoods, so the store is reduced several times on the way.
#[test]
fn forgetting_nogoods_keeps_a_refutation_right() {
    let mut model = Model::new();
    let pigeons = model.int_vars(9, 1..=8);
    for (place, &pigeon) in pigeons.iter().enumerate() {
        pigeons[..place].iter().for_each(|&other| model.post(NotEqual::new(pigeon, other)));
    }
    let mut solver = model.solver().unwrap();
    assert_eq!(solver.solve(), Ok(None));
    assert!(solver.statistics().failures > 5_000);
}

/// Plain search meets the contradiction among the last variables again under each of the 2³⁰ ways
/// to assign the first.
#[test]
fn a_rule_with_no_explanation_takes_part_in_learning() {
    let mut model = Model::new();
    let vars = model.int_vars(33, 0..=1);
    for pair in [[30, 31], [31, 32], [30, 32]] {
        model.post(NotMultiple(pair.map(|at| vars[at]).to_vec(), 2));
    }
    for (inference, expected) in [(Inference::Learning, Ok(None)), (Inference::Mac, Err(Stopped::NodeLimit))]
    {
        let mut solver =
            Solver::new(&model, &Search::new().inference(inference).branch(Branch::on(&vars))).unwrap();
        solver.set_limits(Limits::new().nodes(1_000));
        assert_eq!(solver.solve(), expected);
    }
}

#[test]
fn one_thread_with_one_seed_repeats_itself() {
    let (model, _) = queens(20);
    let (mut first, mut second) = (model.solver().unwrap(), model.solver().unwrap());
    second.set_limits(Limits::new().solutions(3));
    assert_eq!(second.count(), Count::AtLeast(3, Stopped::SolutionLimit));
    assert_eq!(first.solve(), second.solve());
}

#[test]
fn threads_stop_at_limits_and_when_the_caller_leaves() {
    let (model, _) = queens(30);
    let mut solver = Solver::new(&model, &Search::new().threads(3)).unwrap();
    assert_eq!(solver.solutions().take(5).flatten().count(), 5);
    solver.set_limits(Limits::new().solutions(7));
    assert_eq!(solver.count(), Count::AtLeast(7, Stopped::SolutionLimit));
    assert_eq!(solver.solutions().flatten().count(), 7);
    solver.set_limits(Limits::new().nodes(3_000));
    assert_eq!(solver.count().exact(), Err(Stopped::NodeLimit));
}

#[test]
#[should_panic(expected = "attempt to calculate the remainder with a divisor of zero")]
fn a_panic_on_another_thread_reaches_the_caller() {
    let mut model = Model::new();
    let vars = model.int_vars(3, 0..=3);
    model.post(NotMultiple(vars, 0));
    let _ = Solver::new(&model, &Search::new().threads(2)).unwrap().count();
}

#[test]
fn a_projected_solution_that_needs_no_choice_takes_no_node() {
    let mut model = Model::new();
    let vars = model.int_vars(4, 0..=3);
    vars.windows(2).for_each(|pair| model.post(pair[0].lt(pair[1])));
    let search = Search::new().inference(Inference::Learning).distinct_on(vars);
    let mut solver = Solver::new(&model, &search).unwrap();
    assert_eq!(solver.count(), Count::Exactly(1));
    assert_eq!(solver.statistics().nodes, 0);
}
