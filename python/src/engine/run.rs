//! A search on a thread of its own, whose news Python takes as it comes.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Mutex, PoisonError};

use arcwise::{Cancel, Count, Search, Solver, Update};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use super::mistake;
use super::model::Model;
use super::settings::{Budget, Effort, Method, effort, reason, unsound};
use super::table::Literal;
use crate::waiting::{TICK, worker};

/// How far the search may run ahead of a slow reader.
const BACKLOG: usize = 64;

#[derive(IntoPyObject)]
enum News {
    Solution(&'static str, (Vec<i64>, Vec<i64>)),
    Update(&'static str, (bool, Option<i64>, i64, String, String)),
    End(&'static str, (Option<&'static str>, u64, Option<i64>, Effort)),
}

type Sender = SyncSender<PyResult<News>>;

#[pyclass(module = "arcwise._native", frozen)]
pub struct Run {
    news: Mutex<Receiver<PyResult<News>>>,
    cancel: Cancel,
}

#[pymethods]
impl Run {
    /// Takes over `model`. The goal is `best`, `all` or `count`.
    #[new]
    fn new(
        model: &mut Model,
        method: Method<'_>,
        budget: Budget,
        assumptions: Vec<Literal>,
        goal: String,
        observes: bool,
    ) -> PyResult<Self> {
        let (sender, news) = mpsc::sync_channel(BACKLOG);
        let (mut search, cancel) = (method.search(model)?, model.trouble.arm());
        if observes {
            search = observed(search, sender.clone());
        }
        let (limits, model) = (budget.limits(&cancel)?, std::mem::take(model));
        worker().spawn(move || {
            let end = Solver::new(&model.model, &search).map_err(mistake).and_then(|mut solver| {
                solver.assume(model.table.atoms(&assumptions)).map_err(mistake)?;
                solver.set_limits(limits);
                pursue(&mut solver, &goal, &model, &sender)
            });
            let _ = sender.send(model.trouble.raise().and(end));
        })?;
        Ok(Self { news: Mutex::new(news), cancel })
    }

    /// Waits for the next item, and adds it to `inbox`, where an interruption cannot lose it.
    fn receive(&self, inbox: &Bound<'_, pyo3::types::PyList>) -> PyResult<()> {
        let (py, news) = (inbox.py(), || self.news.lock().unwrap_or_else(PoisonError::into_inner));
        // Letting go of the interpreter costs more than a solution that is ready.
        let mut item = news().try_recv().map_err(|_| RecvTimeoutError::Timeout);
        loop {
            match item {
                Ok(item) => return inbox.append(item?),
                Err(RecvTimeoutError::Timeout) => py.check_signals()?,
                Err(_) => return Err(PyRuntimeError::new_err("the search ended without a result")),
            }
            item = py.detach(|| news().recv_timeout(TICK));
        }
    }

    fn cancel(&self) {
        self.cancel.cancel();
    }

    /// Stops the search, and waits until it makes no more callbacks.
    fn close(&self, py: Python<'_>) {
        self.cancel.cancel();
        let rest: Vec<_> =
            py.detach(|| self.news.lock().unwrap_or_else(PoisonError::into_inner).iter().collect());
        drop(rest);
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

fn observed(search: Search, sender: Sender) -> Search {
    search.observe(move |update: &Update| {
        let Update { is_solution, objective, bound, tactic, .. } = *update;
        let fields = (is_solution, objective, bound, tactic.to_string(), update.to_string());
        let _ = sender.send(Ok(News::Update("update", fields)));
    })
}

fn pursue(solver: &mut Solver, goal: &str, model: &Model, sender: &Sender) -> PyResult<News> {
    let tell = |solution: &arcwise::Solution| {
        let _ = sender.send(Ok(News::Solution("solution", model.table.values(solution))));
    };
    let (mut found, has_objective) = (0, model.model.costs().len() > 0);
    let stopped = match goal {
        "count" => {
            let count: Count = solver.count();
            found = count.found();
            count.exact().err()
        }
        "best" if !has_objective => solver.solve().map(|solution| solution.iter().for_each(tell)).err(),
        _ => solver.solutions().try_for_each(|solution| solution.map(|solution| tell(&solution))).err(),
    };
    unsound(solver.breach())?;
    Ok(News::End("end", (stopped.map(reason), found, solver.bound(), effort(solver.statistics()))))
}
