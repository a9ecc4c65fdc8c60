//! The engine's brute-force test of a constraint.

use arcwise::testing::{Consistency, Harness};
use pyo3::prelude::*;

use super::callbacks::Trouble;
use super::model::Model;
use super::settings::named;
use super::table::{self, Runs, Table};

const CLAIMS: [(&str, Consistency); 4] = [
    ("checking", Consistency::Checking),
    ("forward", Consistency::Forward),
    ("bounds", Consistency::Bounds),
    ("domain", Consistency::Domain),
];

/// Gives the first fault in words.
#[pyfunction]
pub fn check_constraint(
    domains: Vec<Runs>,
    build: &Bound<'_, PyAny>,
    accepts: &Bound<'_, PyAny>,
    claim: &str,
    is_sharp: bool,
    rounds: u32,
    seed: u64,
) -> PyResult<Option<String>> {
    let harness = Harness::new(domains.into_iter().map(table::set)).rounds(rounds).seed(seed);
    let harness = harness.claims(named("claims", claim, &CLAIMS)?);
    let harness = if is_sharp { harness.claims_sharp_explanations() } else { harness };
    let trouble = Trouble::default();
    let outcome = harness.check(
        |model, vars| {
            trouble.guard(|| Model::lend(model, &mut Table(vars.to_vec()), &trouble, build));
        },
        |values| trouble.guard(|| accepts.call1((values,))?.is_truthy()).unwrap_or_default(),
    );
    trouble.raise()?;
    Ok(outcome.err().map(|violation| violation.to_string()))
}
