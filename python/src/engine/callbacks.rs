//! Propagators and branchers that are written in Python.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use arcwise::{
    Atom, Brancher, Cancel, Conflict, DeadEnd, Domains, Event, IntVar, Node, Priority, Propagator, Setup,
    Status,
};
use pyo3::prelude::*;

use super::lent::{self, Explaining, Lent, Narrowing, Reading};
use super::settings::named;
use super::table::{Literal, Table};

/// The first exception of a callback, which cancels the search and is raised in place of its result.
#[derive(Clone, Default)]
pub struct Trouble(Arc<Mutex<(Option<PyErr>, Cancel)>>);

impl Trouble {
    fn lock(&self) -> MutexGuard<'_, (Option<PyErr>, Cancel)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The token for a new search.
    pub fn arm(&self) -> Cancel {
        let cancel = Cancel::new();
        self.lock().1 = cancel.clone();
        cancel
    }

    /// What `call` gives, unless it or an earlier one has raised an exception.
    pub fn guard<T>(&self, call: impl FnOnce() -> PyResult<T>) -> Option<T> {
        if self.lock().0.is_some() {
            return None;
        }
        let keep = |error| {
            let mut state = self.lock();
            state.0.get_or_insert(error);
            state.1.cancel();
        };
        call().map_err(keep).ok()
    }

    pub fn raise(&self) -> PyResult<()> {
        self.lock().0.take().map_or(Ok(()), Err)
    }
}

/// An adapter of `_rules.py`, with the variables that it names by their places.
#[derive(Clone)]
pub struct Callback {
    adapter: Arc<Py<PyAny>>,
    name: String,
    table: Table,
    event: Event,
    trouble: Trouble,
}

impl Callback {
    pub fn new(adapter: &Bound<'_, PyAny>, vars: Vec<IntVar>, trouble: &Trouble) -> PyResult<Self> {
        let (name, adapter) = (adapter.getattr("name")?.extract()?, Arc::new(adapter.clone().unbind()));
        Ok(Self { adapter, name, table: Table(vars), event: Event::Domain, trouble: trouble.clone() })
    }

    pub fn waking_on(self, event: &str) -> PyResult<Self> {
        let events = [("domain", Event::Domain), ("bounds", Event::Bounds), ("fixed", Event::Fixed)];
        Ok(Self { event: named("wakes_on", event, &events)?, ..self })
    }

    fn call<T: for<'py> FromPyObjectOwned<'py>>(&self, method: &str, lent: &mut dyn Lent) -> Option<T> {
        let call = |py: Python<'_>| self.adapter.bind(py).call_method0(method)?.extract().map_err(Into::into);
        self.trouble.guard(|| lent::lend(lent, || Python::attach(call)))
    }
}

impl Propagator for Callback {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.name(self.name.clone());
        // The built-in propagators are far cheaper, so they finish first.
        setup.priority(Priority::CUBIC);
        self.table.0.iter().for_each(|&var| setup.watch(var, self.event));
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let mut narrowing = Narrowing { domains, table: &self.table, outcome: Ok(()) };
        let status: Option<u8> = self.call("propagate", &mut narrowing);
        narrowing.outcome?;
        let statuses = [Status::Unfinished, Status::Fixpoint, Status::Entailed];
        status.and_then(|status| statuses.get(usize::from(status)).copied()).ok_or(Conflict)
    }

    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        if self.call("explain", &mut Explaining(dead_end, &self.table)) != Some(true) {
            dead_end.blame_all();
        }
    }
}

impl Brancher for Callback {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        self.table.0.iter().for_each(|&var| setup.declare(var));
    }

    fn reads(&self) -> Option<Vec<IntVar>> {
        Some(self.table.0.clone())
    }

    fn choose(&mut self, node: &mut Node<'_>) -> Option<Atom> {
        let literal: Option<Literal> = self.call("choose", &mut Reading(node, &self.table))?;
        literal.map(|literal| self.table.atom(literal))
    }
}
