//! What a user sees of an optimisation, and how it is steered and stopped.

use arcwise::{
    Best, Conflict, Domains, Event, IntVar, Limits, Model, Progress, Propagator, Search, Setup, Status,
    Stopped, Tactic,
};

use super::classics::assignment;
use super::observed;

const WITHOUT_PROOFS: [Tactic; 3] = [Tactic::Neighbourhoods, Tactic::LocalSearch, Tactic::Cores];

#[test]
fn where_a_portfolio_pauses_changes_nothing() {
    let (model, ..) = assignment(40, 1);
    let (mut solver, updates) = observed(&model, Search::new().seed(5));
    let unbroken = (Vec::from_iter(solver.solutions().map(Result::unwrap)), solver.statistics());
    assert!(updates.lock().unwrap().iter().any(|update| update.tactic != Tactic::Tree));
    for slice in [700, 100_000] {
        let (mut task, mut found) = (observed(&model, Search::new().seed(5)).0.into_solutions(), Vec::new());
        loop {
            match task.run(slice).unwrap() {
                Progress::Found(solution) => found.push(solution),
                Progress::Finished => break,
                _ => {}
            }
        }
        assert_eq!((&found, task.statistics(), task.gap()), (&unbroken.0, unbroken.1, Some(0.0)));
    }
}

#[test]
fn every_limit_ends_with_the_best_that_was_reported() {
    let (model, ..) = assignment(70, 2);
    for (limits, why) in [
        (Limits::new().work(6_000_000), Stopped::WorkLimit),
        (Limits::new().nodes(3_000), Stopped::NodeLimit),
        (Limits::new().gap(0.7), Stopped::GapLimit),
    ] {
        for threads in [1, 2] {
            let (mut solver, updates) =
                observed(&model, Search::new().tactics(WITHOUT_PROOFS).threads(threads));
            solver.set_limits(limits.clone());
            let Best::Feasible(best, stopped) = solver.best() else { panic!("{why}") };
            let updates = updates.lock().unwrap();
            let last = updates.last().unwrap();
            assert_eq!((stopped, last.objective, Some(last.bound)), (why, best.objective(), solver.bound()));
            assert!(updates.is_sorted_by_key(|update| update.bound));
            assert!(why != Stopped::GapLimit || solver.gap() <= Some(0.7));
            assert!(why != Stopped::NodeLimit || threads > 1 || solver.statistics().nodes == 3_000);
        }
    }
}

#[test]
fn a_gain_has_an_upper_bound() {
    let mut model = Model::new();
    let (x, y) = (model.int_var(0..=9), model.int_var(0..=9));
    model.post((2 * x + 3 * y).le(20));
    model.maximize(x + 2 * y);
    let (mut solver, updates) = observed(&model, Search::new());
    assert_eq!((solver.bound(), solver.solve().unwrap().unwrap().objective()), (None, Some(13)));
    let updates = updates.lock().unwrap();
    assert!(updates.iter().all(|update| update.objective <= Some(13) && update.bound >= 13));
    assert!(
        updates.last().unwrap().to_string().starts_with("best         13  bound         13  gap    0.00%")
    );
}

/// The first is below the second.
#[derive(Clone)]
struct Below(IntVar, IntVar);

impl Propagator for Below {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        [self.0, self.1].into_iter().for_each(|var| setup.watch(var, Event::Bounds));
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        domains.set_max(self.0, domains.max(self.1) - 1)?;
        domains.set_min(self.1, domains.min(self.0) + 1)?;
        Ok(Status::Fixpoint)
    }
}

#[test]
fn a_users_propagator_binds_every_tactic() {
    let (mut own, jobs, _) = assignment(25, 3);
    let mut stated = own.clone();
    for pair in jobs[..8].chunks(2) {
        own.post(Below(pair[0], pair[1]));
        stated.post(pair[0].lt(pair[1]));
    }
    let [own, stated] =
        [own, stated].map(|model| model.solver().unwrap().solve().unwrap().unwrap().objective());
    assert_eq!(own, stated);
}

#[test]
fn a_users_neighbourhood_gets_turns_and_credit() {
    let (model, jobs, _) = assignment(70, 4);
    let search = Search::new().tactics([Tactic::Neighbourhoods]).neighbourhood(move |best, random| {
        jobs.iter().filter(|_| random.below(5) > 0).map(|&job| job.is(best[job])).collect()
    });
    let (mut solver, updates) = observed(&model, search);
    solver.set_limits(Limits::new().work(30_000_000));
    assert!(solver.best().solution().is_some());
    assert!(updates.lock().unwrap().iter().any(|update| update.is_solution && update.detail == "the user's"));
}

/// Twelve people can work 60 shifts, and 63 are needed. No dead end that propagation meets says so.
#[test]
fn the_relaxation_refutes_a_count() {
    let mut model = Model::new();
    let works = model.bool_grid(12, 7);
    works.iter().for_each(|week| model.post(arcwise::LinearExpr::sum(week).le(5)));
    (0..7).for_each(|day| model.post(arcwise::LinearExpr::sum(works.iter().map(|week| week[day])).ge(9)));
    let mut solver = model.solver().unwrap();
    solver.set_limits(Limits::new().work(20_000_000));
    assert_eq!(solver.solve(), Ok(None));
}
