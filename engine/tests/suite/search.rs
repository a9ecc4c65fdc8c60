//! Choices, limits, reuse and misuse.

use std::time::Duration;

use arcwise::constraints::{AllDifferent, NotEqual};
use arcwise::{
    Best, Branch, Cancel, Conflict, Count, Domains, Event, IntVar, Limits, Model, Propagator, Restarts,
    Search, Setup, Solver, Status, Stopped, ValueChoice, VariableChoice,
};

pub fn queens(size: i64) -> (Model, Vec<IntVar>) {
    let mut model = Model::new();
    let queens = model.int_vars(size as usize, 0..size);
    for slope in [0, 1, -1] {
        model.post(AllDifferent::new((0..).zip(&queens).map(|(row, &queen)| queen + slope * row)));
    }
    (model, queens)
}

/// `x < y`, with the default explanation.
#[derive(Clone)]
pub struct Less(pub IntVar, pub IntVar);

impl Propagator for Less {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch(self.0, Event::Min);
        setup.watch(self.1, Event::Max);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        domains.set_min(self.1, domains.min(self.0) + 1)?;
        domains.set_max(self.0, domains.max(self.1) - 1)?;
        Ok(Status::Fixpoint)
    }
}

#[test]
fn queens_counts_match_the_published_sequence() {
    let counts: Vec<_> =
        (1..=9).map(|size| queens(size).0.solver().unwrap().count().exact().unwrap()).collect();
    assert_eq!(counts, [1, 0, 0, 2, 10, 4, 40, 92, 352]);
}

#[test]
fn every_choice_finds_every_solution_once() {
    use {ValueChoice as Value, VariableChoice::*};
    let (model, vars) = queens(7);
    for variable in [
        InputOrder,
        SmallestDomain,
        LargestDomain,
        SmallestMin,
        LargestMax,
        LargestDegree,
        MostConstrained,
        MaxRegret,
        DomWdeg,
        Random,
    ] {
        for value in [
            Value::Min,
            Value::Max,
            Value::Median,
            Value::Middle,
            Value::Random,
            Value::LowerHalf,
            Value::UpperHalf,
        ] {
            let search = Search::new().branch(Branch::on(&vars).variable(variable).value(value));
            for restarts in [Restarts::Never, Restarts::Luby(1)] {
                let count = Solver::new(&model, &search.clone().restarts(restarts)).unwrap().count();
                assert_eq!(count, Count::Exactly(40), "{variable:?} {value:?} {restarts:?}");
            }
        }
    }
}

#[test]
fn value_choices_try_the_documented_value_first() {
    for scale in [1, 100, 1 << 40] {
        let mut model = Model::new();
        let x = -model.int_var([-1, -2, -3, -9, -20].map(|value| value * scale));
        for (choice, first) in [
            (ValueChoice::Min, 1),
            (ValueChoice::Max, 20),
            (ValueChoice::Median, 3),
            (ValueChoice::Middle, 9),
            (ValueChoice::UpperHalf, 20),
        ] {
            let mut solver =
                Solver::new(&model, &Search::new().branch(Branch::on([x]).value(choice))).unwrap();
            assert_eq!(solver.solve().unwrap().unwrap()[x], first * scale, "{choice:?}");
        }
    }
}

#[test]
fn stopping_early_is_not_taken_for_no_solution() {
    let mut solver = queens(8).0.solver().unwrap();
    solver.set_limits(Limits::new().nodes(2));
    assert_eq!(solver.solve(), Err(Stopped::NodeLimit));
    assert_eq!(solver.statistics().nodes, 2);
    solver.set_limits(Limits::new().solutions(5));
    assert_eq!(solver.count(), Count::AtLeast(5, Stopped::SolutionLimit));
    assert_eq!(solver.solutions().last(), Some(Err(Stopped::SolutionLimit)));
    solver.set_limits(Limits::new().timeout(Duration::ZERO));
    assert!(matches!(solver.best(), Best::Unknown(Stopped::Timeout)));
    solver.set_limits(Limits::new());
    assert_eq!(solver.count(), Count::Exactly(92));
}

#[test]
fn a_slow_propagation_cycle_can_be_stopped() {
    let mut model = Model::new();
    let (x, y) = (model.int_var(0..=1 << 60), model.int_var(0..=1 << 60));
    model.post(Less(x, y));
    model.post(Less(y, x));
    let (mut solver, token) = (model.solver().unwrap(), Cancel::new());
    solver.set_limits(Limits::new().timeout(Duration::from_millis(10)));
    assert_eq!(solver.solve(), Err(Stopped::Timeout));
    solver.set_limits(Limits::new().cancel(token.clone()));
    let search = std::thread::spawn(move || solver.solve());
    std::thread::sleep(Duration::from_millis(10));
    token.cancel();
    assert_eq!(search.join().unwrap(), Err(Stopped::Cancelled));
}

#[test]
fn a_deep_search_needs_no_stack() {
    let mut model = Model::new();
    let vars = model.int_vars(50_000, 0..=2);
    vars.windows(2).for_each(|pair| model.post(NotEqual::new(pair[0], pair[1])));
    let values = model.solver().unwrap().solve().unwrap().unwrap().values(&vars);
    assert!(values.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn a_reused_solver_matches_the_published_counts_by_first_column() {
    let (model, vars) = queens(8);
    let mut solver = model.solver().unwrap();
    for (column, count) in (0..).zip([4, 8, 16, 18, 18, 16, 8, 4, 0]) {
        solver.assume([vars[0].is(column)]).unwrap();
        assert_eq!(solver.count(), Count::Exactly(count));
    }
}

#[test]
fn improving_solutions_end_at_the_optimum() {
    let mut model = Model::new();
    let (x, y) = (model.int_var(0..=9), model.int_var(0..=6));
    model.post(Less(x, y));
    model.maximize(x + 10);
    for restarts in [Restarts::Never, Restarts::Constant(1)] {
        let mut solver =
            Solver::new(&model, &Search::new().branch(Branch::on([x])).restarts(restarts)).unwrap();
        let gains: Vec<_> = solver.solutions().map(|found| found.unwrap().objective().unwrap()).collect();
        assert_eq!(gains, [10, 11, 12, 13, 14, 15]);
        assert_eq!(solver.solve().unwrap().map(|found| (found[x + 10], found[-y])), Some((15, -6)));
        assert_eq!(solver.count(), Count::Exactly(21));
    }
}

#[test]
fn solutions_can_be_told_apart_by_some_variables_only() {
    let (model, vars) = queens(6);
    let search = Search::new().branch(Branch::on(&vars));
    let mut model = model;
    model.int_vars(3, 0..=4);
    assert_eq!(Solver::new(&model, &search).unwrap().count(), Count::Exactly(4 * 125));
    assert_eq!(Solver::new(&model, &search.distinct_on([vars[3]])).unwrap().count(), Count::Exactly(4));
}

#[test]
fn a_profile_counts_what_each_kind_of_propagator_did() {
    let mut model = Model::new();
    let (x, y) = (model.int_var(0..=9), model.int_var(0..=4));
    model.post(Less(x, y));
    let mut solver = Solver::new(&model, &Search::new().profile(true)).unwrap();
    solver.set_limits(Limits::new().nodes(0));
    assert_eq!(solver.solve(), Err(Stopped::NodeLimit));
    let [less] = solver.propagator_statistics() else { panic!("one kind was posted") };
    assert_eq!((less.name.as_str(), less.calls, less.eliminations, less.failures), ("Less", 1, 7, 0));
}

#[test]
fn misuse_names_its_line_and_cause() {
    let foreign = Model::new().int_var(0..=1);
    type Mistake<'a> = &'a dyn Fn(&mut Model, IntVar);
    let mistakes: [(Mistake, u32, &str); 6] = [
        (&|model, x| model.post(Less(x, foreign)), line!(), "another model"),
        (&|model, _| model.post(foreign.is(1)), line!(), "another model"),
        (&|model, x| model.post(Less(x, x + IntVar::MAX)), line!(), "beyond"),
        (&|model, x| model.minimize(x + i64::MAX + 5 - i64::MAX), line!(), "beyond"),
        (&|model, _| _ = model.int_var(0..=i64::MAX), line!(), "beyond"),
        (&|model, _| _ = model.int_vars(2, 3..3), line!(), "empty"),
    ];
    for (mistake, line, cause) in mistakes {
        let mut model = Model::new();
        let x = model.int_var(0..=1);
        mistake(&mut model, x);
        let message = model.solver().unwrap_err().to_string();
        assert!(message.contains(&format!("search.rs:{line}:")) && message.contains(cause), "{message}");
    }
    let (model, _) = queens(4);
    assert!(Solver::new(&model, &Search::new().branch(Branch::on([foreign]))).is_err());
    assert!(model.solver().unwrap().assume([foreign.is(0)]).is_err());
}

/// `x < y`, but it sleeps through every change.
#[derive(Clone)]
struct Deaf(IntVar, IntVar);

impl Propagator for Deaf {
    fn attach(&mut self, setup: &mut Setup) {
        [self.0, self.1].into_iter().for_each(|var| setup.declare(var));
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        if domains.min(self.0) < domains.max(self.1) { Ok(Status::Fixpoint) } else { Err(Conflict) }
    }
}

#[test]
fn a_solution_that_breaks_the_model_is_not_returned() {
    let mut model = Model::new();
    let (x, y) = (model.int_var(0..=3), model.int_var(0..=3));
    model.post_named("order", Deaf(x, y));
    for optimizing in [false, true] {
        if optimizing {
            model.minimize(y);
        }
        for threads in [1, 2] {
            let search = Search::new().inference(arcwise::Inference::Mac).threads(threads);
            let mut solver = Solver::new(&model, &search).unwrap();
            assert_eq!(solver.solve(), Err(Stopped::FailedCheck));
            assert!(solver.breach().unwrap().to_string().contains("order"));
        }
        let mut session = arcwise::Session::new(model.clone(), &Search::new()).unwrap();
        assert_eq!(session.solve(), Err(Stopped::FailedCheck));
        assert!(session.breach().unwrap().to_string().contains("order"));
    }
}

#[test]
fn assuming_a_newer_variable_says_so() {
    let mut model = queens(4).0;
    let mut solver = model.solver().unwrap();
    let error = solver.assume([model.int_var(0..=1).is(0)]).unwrap_err();
    assert!(error.message().contains("made after the solver"), "{error}");
}
