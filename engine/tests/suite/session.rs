//! Sessions, against brute force.

use std::collections::HashSet;

use arcwise::{Diagnosis, IntSet, IntVar, Limits, LinearExpr, Model, Premise, Search, Session, Stopped};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestCaseResult};

use crate::problems::{Claim, Problem, VARS, claims, langford, problems};
use crate::search::queens;

/// What a session should stand for.
struct Scene<'a> {
    problem: &'a Problem,
    vars: &'a [IntVar],
    /// The rules that have no name, and the named ones that are on.
    fixed: Vec<usize>,
    on: Vec<usize>,
    assumed: &'a [Claim],
}

impl Scene<'_> {
    fn solutions(&self) -> Vec<Vec<i64>> {
        self.problem.solutions(&[&self.fixed[..], &self.on].concat(), self.assumed)
    }

    /// Whether these premises, which must all be the session's, have a solution.
    fn allows(&self, premises: &[Premise]) -> bool {
        let (mut rules, mut claims) = (self.fixed.clone(), Vec::new());
        let atoms = self.problem.atoms(self.assumed, self.vars);
        for premise in premises {
            match premise {
                Premise::Rule(name) => {
                    rules.push(*self.on.iter().find(|at| at.to_string() == *name).unwrap())
                }
                Premise::Assumption(atom) => {
                    claims.push(self.assumed[atoms.iter().position(|a| a == atom).unwrap()])
                }
                _ => unreachable!(),
            }
        }
        !self.problem.solutions(&rules, &claims).is_empty()
    }

    fn check(&self, session: &mut Session) -> TestCaseResult {
        session.assume(self.problem.atoms(self.assumed, self.vars))?;
        let expected = self.solutions();
        for found in [again(|| session.sample(7)), again(|| session.solve())] {
            prop_assert_eq!(
                found.map(|found| expected.contains(&found.values(self.vars))),
                expected.first().map(|_| true)
            );
        }
        let is_right =
            if expected.is_empty() { !self.allows(session.core()) } else { session.core().is_empty() };
        prop_assert!(is_right, "{:?}", session.core());

        let views = Vec::from_iter(self.vars.iter().copied().chain([-self.vars[0] + 2]));
        let value = |x: &[i64], at: usize| if at < VARS { x[at] } else { 2 - x[0] };
        let columns =
            Vec::from_iter((0..=VARS).map(|at| IntSet::from_iter(expected.iter().map(|x| value(x, at)))));
        match again(|| session.propagate(&views)) {
            Some(left) => {
                prop_assert!(columns.iter().zip(left).all(|(all, left)| all.iter().all(|v| left.contains(v))))
            }
            None => prop_assert!(!self.allows(session.core())),
        }
        prop_assert_eq!(again(|| session.possible_values(&views)), expected.first().map(|_| columns));

        let diagnosis = again(|| match session.diagnose() {
            Diagnosis::Sufficient(_, stopped) | Diagnosis::Unknown(stopped) => Err(stopped),
            diagnosis => Ok(diagnosis),
        });
        if let Diagnosis::Minimal(blamed) = diagnosis {
            prop_assert!(!self.allows(&blamed));
            prop_assert!(
                (0..blamed.len())
                    .all(|spared| self.allows(&[&blamed[..spared], &blamed[spared + 1..]].concat()))
            );
        } else {
            prop_assert!(!expected.is_empty());
        }

        let dropped = again(|| session.fewest_to_drop());
        prop_assert_eq!(
            dropped.as_ref().map(Vec::len),
            self.problem.fewest_broken(&self.fixed, &self.on, self.assumed)
        );
        if let Some(dropped) = dropped {
            let kept = self.on.iter().filter(|at| !dropped.contains(&at.to_string())).chain(&self.fixed);
            prop_assert!(!self.problem.solutions(&Vec::from_iter(kept.copied()), self.assumed).is_empty());
        }
        Ok(())
    }
}

/// Asks until the budget no longer stops the question.
fn again<T>(mut ask: impl FnMut() -> Result<T, Stopped>) -> T {
    (0..1_000_000).find_map(|_| ask().inspect_err(|&why| assert_eq!(why, Stopped::WorkLimit)).ok()).unwrap()
}

fn budgets() -> impl Strategy<Value = Limits> {
    prop_oneof![Just(Limits::new()), (1..200_u64).prop_map(|work| Limits::new().work(work))]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 80,
        rng_seed: RngSeed::Fixed(14),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn answers_are_exact_as_rules_and_assumptions_change(
        problem in problems(3..22),
        rounds in vec((claims(0..4), any::<[u32; 2]>()), 1..5),
        limits in budgets(),
    ) {
        let (model, vars) = problem.model();
        let mut session = Session::new(model, &Search::new())?;
        session.set_limits(limits);
        for (assumed, [some, others]) in &rounds {
            let on = Vec::from_iter((0..problem.rules.len()).filter(|at| (some | others) >> at & 1 == 1));
            for at in problem.all_rules() {
                session.switch(&at.to_string(), on.contains(&at))?;
            }
            Scene { problem: &problem, vars: &vars, fixed: Vec::new(), on, assumed }.check(&mut session)?;
        }
    }

    #[test]
    fn a_model_can_be_built_up_in_steps(
        problem in problems(3..12),
        named in any::<u32>(),
        assumed in claims(0..3),
        limits in budgets(),
    ) {
        let mut session = Session::new(Model::new(), &Search::new())?;
        session.set_limits(limits);
        let mut vars = Vec::new();
        for _ in 0..VARS {
            vars.push(session.extend(|model| problem.var(model))?);
            // With a small budget this leaves a question open.
            prop_assert!(session.solve() != Ok(None));
        }
        let mut scene = Scene { problem: &problem, vars: &vars, fixed: Vec::new(), on: Vec::new(), assumed: &assumed };
        for at in problem.all_rules() {
            let is_named = named >> at & 1 == 1;
            session.extend(|model| problem.post(at, is_named, model, &vars))?;
            if is_named { &mut scene.on } else { &mut scene.fixed }.push(at);
            scene.check(&mut session)?;
        }
    }

    #[test]
    fn optimising_leaves_no_bound_behind(problem in problems(2..9), rounds in vec(claims(0..3), 2..5), limits in budgets()) {
        let (model, vars) = problem.model();
        let mut session = Session::new(model, &Search::new())?;
        session.set_limits(limits);
        for (round, assumed) in rounds.iter().enumerate() {
            let weights = if round < 2 { [2, 1, -1] } else { [-1, -3, 1] };
            if round % 2 == 0 {
                session.extend(|model| model.minimize(LinearExpr::weighted(weights, &vars[..3])))?;
            }
            session.assume(problem.atoms(assumed, &vars))?;
            let cost = |x: &Vec<i64>| weights.iter().zip(x).map(|(weight, value)| weight * value).sum();
            let optimum = problem.solutions(&problem.all_rules(), assumed).iter().map(cost).min();
            prop_assert_eq!(again(|| session.solve()).and_then(|best| best.objective()), optimum);
        }
    }
}

#[test]
fn slices_give_the_same_answers_for_the_same_effort() {
    let (model, vars) = queens(8);
    let whole = Session::new(model, &Search::new()).unwrap();
    let [whole, sliced] = [u64::MAX, 37].map(|work| {
        let mut session = whole.clone();
        session.set_limits(Limits::new().work(work));
        session.assume([vars[0].is(0)]).unwrap();
        let answers = (
            again(|| session.sample(3)),
            again(|| session.possible_values(&vars)),
            again(|| session.solve()),
        );
        (answers, session.statistics())
    });
    assert_eq!(whole, sliced);
}

#[test]
fn what_was_learnt_serves_the_next_question() {
    let mut model = Model::new();
    let (pigeons, last_hole) = (model.int_vars(6, 1..=6), model.int_var(1..=6));
    for (place, &pigeon) in pigeons.iter().enumerate() {
        model.post(pigeon.le(last_hole));
        pigeons[..place].iter().for_each(|&other| model.post(pigeon.ne(other)));
    }
    let mut session = Session::new(model, &Search::new()).unwrap();
    let failures = [(); 2].map(|()| {
        session.assume([last_hole.is(5)]).unwrap();
        assert_eq!(session.solve(), Ok(None));
        session.extend(|model| model.int_var(0..=9)).unwrap();
        session.statistics().failures
    });
    assert!(failures[0] > 20 && failures[1] == failures[0], "{failures:?}");
}

#[test]
fn seeds_give_varied_solutions_and_repeat_them() {
    let (model, vars) = queens(8);
    let session = Session::new(model, &Search::new()).unwrap();
    let draw = |mut session: Session| {
        Vec::from_iter((0..60).map(|seed| session.sample(seed).unwrap().unwrap().values(&vars)))
    };
    let drawn = draw(session.clone());
    assert_eq!(drawn, draw(session));
    // Sixty even draws from the 92 would give about 44 different ones.
    assert!(HashSet::<_>::from_iter(drawn).len() > 30);
}

/// Forty conflicts that share no rule: trying subsets, or counting with one sum, would never end.
#[test]
fn many_separate_conflicts_each_cost_one_rule() {
    let mut model = Model::new();
    for group in 0..40 {
        let x = model.int_vars(3, 0..=9);
        (0..3).for_each(|at| model.post_named(format!("{group}.{at}"), x[at].lt(x[(at + 1) % 3])));
    }
    let mut session = Session::new(model, &Search::new()).unwrap();
    session.set_limits(Limits::new().nodes(100_000));
    let dropped = session.fewest_to_drop().unwrap().unwrap();
    dropped.iter().for_each(|name| session.switch(name, false).unwrap());
    assert!(dropped.len() == 40 && session.solve().unwrap().is_some());
}

#[test]
fn a_node_limit_stops_each_call_and_the_next_goes_on() {
    let mut session = Session::new(langford(6).0, &Search::new()).unwrap();
    session.set_limits(Limits::new().nodes(20));
    assert_eq!(session.solve(), Err(Stopped::NodeLimit));
    assert_eq!((0..10_000).find_map(|_| session.solve().ok()), Some(None));
}

#[test]
fn mistakes_are_named_and_leave_the_session_as_it_was() {
    let (model, vars) = queens(4);
    let (mut session, foreign) = (Session::new(model, &Search::new()).unwrap(), Model::new().int_var(0..=1));
    session.assume([vars[0].is(2)]).unwrap();
    assert!(session.switch("corners", false).unwrap_err().message().contains("\"corners\""));
    assert!(session.assume([foreign.is(0)]).unwrap_err().message().contains("another model"));
    let mistake = session.extend(|model| {
        model.post(vars[0].is(1));
        model.int_var(3..3)
    });
    assert!(mistake.unwrap_err().message().contains("empty"));
    assert_eq!(session.solve().unwrap().unwrap().values(&vars), [2, 0, 3, 1]);
}

#[test]
fn a_clone_grows_by_itself() {
    let (model, vars) = queens(4);
    let mut original = Session::new(model, &Search::new()).unwrap();
    let mut clone = original.clone();
    let sum = clone.extend(|model| model.define(LinearExpr::sum(&vars[..2]))).unwrap();
    assert_eq!(clone.possible_values([sum]), Ok(Some(vec![IntSet::from([2, 4])])));
    assert!(original.assume([sum.is(2)]).is_err());
    assert!(original.extend(|model| *model = Model::new()).unwrap_err().message().contains("replaced"));
}
