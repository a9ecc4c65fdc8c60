//! Each tactic of the portfolio, against brute force and dynamic programming.

mod assorted;
mod classics;
mod reports;

use std::sync::{Arc, Mutex};

use arcwise::{Model, Search, Solver, Tactic, Update};

const ALL: [Tactic; 5] =
    [Tactic::Relaxation, Tactic::Cores, Tactic::Neighbourhoods, Tactic::LocalSearch, Tactic::Tree];

/// A solver, and all that it reports.
fn observed(model: &Model, search: Search) -> (Solver, Arc<Mutex<Vec<Update>>>) {
    let updates = Arc::<Mutex<Vec<Update>>>::default();
    let log = updates.clone();
    let search = search.observe(move |update| log.lock().unwrap().push(*update));
    (Solver::new(model, &search).unwrap(), updates)
}

/// The model minimises, to `least`. No bound on the way may pass that.
#[track_caller]
fn check_minimum(
    model: &Model,
    search: Search,
    least: Option<i64>,
    about: impl std::fmt::Debug,
) -> Vec<Update> {
    let (mut solver, updates) = observed(model, search);
    let found = solver.solve().map(|best| best.and_then(|best| best.objective()));
    assert_eq!((found, solver.bound()), (Ok(least), least), "{about:?}\n{model}");
    let updates = updates.lock().unwrap().clone();
    assert!(
        updates.iter().all(|update| least.is_none_or(|least| update.bound <= least)),
        "{about:?}\n{model}"
    );
    updates
}
