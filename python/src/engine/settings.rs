//! How to search and when to stop, from the options that `_search.py` has checked.

use arcwise::{
    Branch, Cancel, Inference, Limits, Restarts, Search, Statistics, Stopped, Tactic, ValueChoice,
    VariableChoice,
};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::callbacks::Callback;
use super::model::Model;
use crate::waiting::duration;

/// The choice with this name, or an error that lists the names.
pub fn named<T: Copy>(what: &str, name: &str, choices: &[(&str, T)]) -> PyResult<T> {
    choices.iter().find(|(own, _)| *own == name).map(|&(_, choice)| choice).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|(own, _)| format!("{own:?}")).collect();
        PyValueError::new_err(format!("{what} is one of {}, not {name:?}", names.join(", ")))
    })
}

const LEVELS: [(&str, Inference); 6] = [
    ("adaptive", Inference::Adaptive),
    ("backtrack", Inference::Backtrack),
    ("forward-checking", Inference::ForwardChecking),
    ("mac", Inference::Mac),
    ("probing", Inference::Probing),
    ("learning", Inference::Learning),
];
const VARIABLES: [(&str, VariableChoice); 10] = [
    ("input-order", VariableChoice::InputOrder),
    ("smallest-domain", VariableChoice::SmallestDomain),
    ("largest-domain", VariableChoice::LargestDomain),
    ("smallest-min", VariableChoice::SmallestMin),
    ("largest-max", VariableChoice::LargestMax),
    ("largest-degree", VariableChoice::LargestDegree),
    ("most-constrained", VariableChoice::MostConstrained),
    ("max-regret", VariableChoice::MaxRegret),
    ("dom-wdeg", VariableChoice::DomWdeg),
    ("random", VariableChoice::Random),
];
const VALUES: [(&str, ValueChoice); 7] = [
    ("min", ValueChoice::Min),
    ("max", ValueChoice::Max),
    ("median", ValueChoice::Median),
    ("middle", ValueChoice::Middle),
    ("random", ValueChoice::Random),
    ("lower-half", ValueChoice::LowerHalf),
    ("upper-half", ValueChoice::UpperHalf),
];
const TACTICS: [(&str, Tactic); 5] = [
    ("tree", Tactic::Tree),
    ("relaxation", Tactic::Relaxation),
    ("cores", Tactic::Cores),
    ("neighbourhoods", Tactic::Neighbourhoods),
    ("local-search", Tactic::LocalSearch),
];

/// Its variables, and the names of two choices or else an adapter.
type Stage<'py> = (Vec<usize>, Option<(String, String)>, Bound<'py, PyAny>);

#[derive(FromPyObject)]
pub struct Method<'py> {
    inference: String,
    threads: usize,
    seed: u64,
    presolve: Option<bool>,
    free: bool,
    restarts: Option<u64>,
    tactics: Option<Vec<String>>,
    stages: Vec<Stage<'py>>,
    distinct_on: Option<Vec<usize>>,
}

impl Method<'_> {
    pub fn search(self, model: &Model) -> PyResult<Search> {
        let mut search = Search::new().inference(named("inference", &self.inference, &LEVELS)?);
        search = search.threads(self.threads).seed(self.seed).free(self.free);
        search = self.presolve.into_iter().fold(search, Search::presolve);
        if let Some(unit) = self.restarts {
            search = search.restarts(if unit == 0 { Restarts::Never } else { Restarts::Luby(unit) });
        }
        if let Some(names) = self.tactics {
            let tactics = names.iter().map(|name| named("a tactic", name, &TACTICS));
            search = search.tactics(tactics.collect::<PyResult<Vec<_>>>()?);
        }
        for (places, choices, adapter) in self.stages {
            let vars = model.table.vars(&places);
            search = match choices {
                Some((variable, value)) => search.branch(
                    Branch::on(vars)
                        .variable(named("variable", &variable, &VARIABLES)?)
                        .value(named("value", &value, &VALUES)?),
                ),
                None => search.branch(Callback::new(&adapter, vars, &model.trouble)?),
            };
        }
        Ok(self
            .distinct_on
            .iter()
            .fold(search, |search, places| search.distinct_on(model.table.vars(places))))
    }
}

#[derive(FromPyObject)]
pub struct Budget {
    timeout: Option<f64>,
    work: Option<u64>,
    nodes: Option<u64>,
    solutions: Option<u64>,
    gap: Option<f64>,
}

impl Budget {
    pub fn limits(&self, cancel: &Cancel) -> PyResult<Limits> {
        let limits = duration(self.timeout)?.into_iter().fold(Limits::new(), Limits::timeout);
        let limits = self.work.into_iter().fold(limits, Limits::work);
        let limits = self.nodes.into_iter().fold(limits, Limits::nodes);
        let limits = self.solutions.into_iter().fold(limits, Limits::solutions);
        Ok(self.gap.into_iter().fold(limits, Limits::gap).cancel(cancel.clone()))
    }
}

/// The option that ended a search.
pub fn reason(stopped: Stopped) -> &'static str {
    match stopped {
        Stopped::Timeout => "timeout",
        Stopped::NodeLimit => "nodes",
        Stopped::WorkLimit => "work",
        Stopped::SolutionLimit => "limit",
        Stopped::GapLimit => "gap",
        _ => "cancelled",
    }
}

/// In the order of the fields of Python's `Statistics`.
pub type Effort = [u64; 9];

pub fn effort(statistics: Statistics) -> Effort {
    let Statistics {
        nodes,
        failures,
        guesses,
        solutions,
        propagations,
        restarts,
        peak_depth,
        checks,
        work,
        ..
    } = statistics;
    [nodes, failures, guesses, solutions, propagations, restarts, peak_depth, checks, work]
}

/// The error for a solution that the model as stated does not allow.
pub fn unsound(breach: Option<&arcwise::Breach>) -> PyResult<()> {
    breach.map_or(Ok(()), |breach| {
        Err(super::ModelError::new_err(format!(
            "a propagator let a wrong solution through, so test it with `check_constraint`: {}",
            breach.message()
        )))
    })
}
