//! One question after another about a model.

use arcwise::{Best, Diagnosis, Premise, Stopped};
use pyo3::prelude::*;

use super::callbacks::Trouble;
use super::mistake;
use super::model::Model;
use super::settings::{Budget, Effort, Method, effort, reason, unsound};
use super::table::{self, Literal, Runs, Table};
use crate::waiting::wait;

pyo3::import_exception!(arcwise._errors, SearchStopped);

type Values = (Vec<i64>, Vec<i64>);

/// A rule's name, or an assumption's place.
#[derive(IntoPyObject)]
enum Blamed {
    Rule(String),
    Assumption(usize),
}

#[pyclass(module = "arcwise._native")]
pub struct Session {
    session: arcwise::Session,
    table: Table,
    trouble: Trouble,
    assumptions: Vec<arcwise::Atom>,
}

fn halt(stopped: Stopped) -> PyErr {
    SearchStopped::new_err(reason(stopped))
}

impl Session {
    fn ask<T: Send>(
        &mut self,
        py: Python<'_>,
        budget: &Budget,
        question: impl FnOnce(&mut arcwise::Session) -> T + Send,
    ) -> PyResult<T> {
        let cancel = self.trouble.arm();
        self.session.set_limits(budget.limits(&cancel)?);
        let answer = wait(py, &cancel, || question(&mut self.session));
        self.trouble.raise()?;
        unsound(self.session.breach())?;
        answer
    }

    fn blamed(&self, premises: &[Premise]) -> Vec<Blamed> {
        let place = |atom: &arcwise::Atom| self.assumptions.iter().position(|own| own == atom);
        let blame = |premise: &Premise| match premise {
            Premise::Rule(name) => Some(Blamed::Rule(name.clone())),
            Premise::Assumption(atom) => place(atom).map(Blamed::Assumption),
            _ => None,
        };
        premises.iter().filter_map(blame).collect()
    }
}

#[pymethods]
impl Session {
    /// Takes over `model`.
    #[new]
    fn new(py: Python<'_>, model: &mut Model, method: Method<'_>) -> PyResult<Self> {
        let search = method.search(model)?;
        let Model { model, table, trouble } = std::mem::take(model);
        let session = py.detach(|| arcwise::Session::new(model, &search)).map_err(mistake)?;
        Ok(Self { session, table, trouble, assumptions: Vec::new() })
    }

    fn extend(&mut self, build: &Bound<'_, PyAny>) -> PyResult<()> {
        self.session
            .extend(|model| Model::lend(model, &mut self.table, &self.trouble, build))
            .map_err(mistake)?
    }

    fn assume(&mut self, literals: Vec<Literal>) -> PyResult<()> {
        self.assumptions = self.table.atoms(&literals);
        self.session.assume(self.assumptions.iter().copied()).map_err(mistake)
    }

    fn switch(&mut self, name: &str, on: bool) -> bool {
        self.session.switch(name, on).is_ok()
    }

    /// The best solution, what stopped the search, and the effort of all calls.
    fn solve(
        &mut self,
        py: Python<'_>,
        budget: Budget,
    ) -> PyResult<(Option<Values>, Option<&'static str>, Effort)> {
        let mut best = None;
        let outcome = self.ask(py, &budget, |session| best = Some(session.best()));
        let stopped = match (outcome, &best) {
            (Err(error), Some(Best::Feasible(..)))
                if error.is_instance_of::<pyo3::exceptions::PyKeyboardInterrupt>(py) =>
            {
                Some("interrupted")
            }
            (Err(error), _) => return Err(error),
            (_, Some(Best::Feasible(_, stopped) | Best::Unknown(stopped))) => Some(reason(*stopped)),
            _ => None,
        };
        let values = best.as_ref().and_then(Best::solution).map(|solution| self.table.values(solution));
        Ok((values, stopped, effort(self.session.statistics())))
    }

    fn sample(&mut self, py: Python<'_>, budget: Budget, seed: u64) -> PyResult<Option<Values>> {
        let found = self.ask(py, &budget, |session| session.sample(seed))?.map_err(halt)?;
        Ok(found.map(|solution| self.table.values(&solution)))
    }

    fn values(
        &mut self,
        py: Python<'_>,
        budget: Budget,
        places: Vec<usize>,
        exact: bool,
    ) -> PyResult<Option<Vec<Runs>>> {
        let vars = self.table.vars(&places);
        let ask = |session: &mut arcwise::Session| {
            if exact { session.possible_values(vars) } else { session.propagate(vars) }
        };
        Ok(self.ask(py, &budget, ask)?.map_err(halt)?.map(|sets| sets.iter().map(table::runs).collect()))
    }

    fn core(&self) -> Vec<Blamed> {
        self.blamed(self.session.core())
    }

    fn diagnose(&mut self, py: Python<'_>, budget: Budget) -> PyResult<Option<Vec<Blamed>>> {
        match self.ask(py, &budget, arcwise::Session::diagnose)? {
            Diagnosis::Satisfiable => Ok(None),
            Diagnosis::Minimal(premises) => Ok(Some(self.blamed(&premises))),
            Diagnosis::Sufficient(_, stopped) | Diagnosis::Unknown(stopped) => Err(halt(stopped)),
        }
    }

    fn fewest_to_drop(&mut self, py: Python<'_>, budget: Budget) -> PyResult<Option<Vec<String>>> {
        self.ask(py, &budget, arcwise::Session::fewest_to_drop)?.map_err(halt)
    }
}
