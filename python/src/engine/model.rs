//! Building a model. Each call is checked at once, and a mistake leaves the model as it was.

use std::collections::HashMap;
use std::mem;

use arcwise::constraints::{Clause, InSet, Linear, When};
use arcwise::{Constraint, LinearExpr};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use super::callbacks::{Callback, Trouble};
use super::table::{self, Literal, Runs, Table};
use super::{constraints, mistake};

/// The literals under which a constraint applies, and its name.
pub type Scope = (Vec<Literal>, Option<String>);

#[pyclass(module = "arcwise._native")]
#[derive(Default)]
pub struct Model {
    pub model: arcwise::Model,
    pub table: Table,
    pub trouble: Trouble,
}

impl Model {
    pub fn attempt<T>(&mut self, build: impl FnOnce(&mut arcwise::Model, &Table) -> T) -> PyResult<T> {
        self.model.attempt(|model| build(model, &self.table)).map_err(mistake)
    }

    pub fn state(&mut self, (conditions, name): Scope, constraint: impl Constraint) -> PyResult<()> {
        self.attempt(|model, table| {
            let constraint = When::new(table.atoms(&conditions), constraint);
            match name {
                Some(name) => model.post_named(name, constraint),
                None => model.post(constraint),
            }
        })
    }

    /// Lets the Python function `build` add to a model that the engine holds.
    pub fn lend(
        model: &mut arcwise::Model,
        table: &mut Table,
        trouble: &Trouble,
        build: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        let own = Self { model: mem::take(model), table: mem::take(table), trouble: trouble.clone() };
        let lent = Bound::new(build.py(), own)?;
        let outcome = build.call1((&lent,));
        Self { model: *model, table: *table, .. } = mem::take(&mut *lent.borrow_mut());
        outcome.map(drop)
    }

    fn comparison(&self, weights: &[i64], places: &[usize], relation: u8, bound: i64) -> Linear {
        let sum = self.table.sum(weights, places);
        match relation {
            0 => sum.ge(bound),
            1 => sum.le(bound),
            2 => sum.eq(bound),
            _ => sum.ne(bound),
        }
    }
}

#[pymethods]
impl Model {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// `places` picks the variables that Python knows from all that the model has.
    #[staticmethod]
    fn from_json(text: &str, places: Option<Vec<usize>>) -> PyResult<Self> {
        let model = arcwise::Model::from_json(text).map_err(mistake)?;
        let all = Table(model.variables().collect());
        let table = places.map(|places| Table(all.vars(&places))).unwrap_or(all);
        Ok(Self { model, table, trouble: Trouble::default() })
    }

    fn to_json(&self) -> PyResult<String> {
        self.model.to_json().map_err(mistake)
    }

    fn places(&self) -> Vec<usize> {
        let places: HashMap<_, _> = self.model.variables().zip(0..).collect();
        self.table.0.iter().map(|var| places[var]).collect()
    }

    fn copy(&self) -> Self {
        Self { model: self.model.clone(), table: self.table.clone(), trouble: Trouble::default() }
    }

    fn text(&self) -> String {
        self.model.to_string()
    }

    /// Gives the place of the first.
    fn declare(&mut self, count: usize, runs: Runs, names: Vec<String>) -> PyResult<usize> {
        let vars = self.attempt(|model, _| {
            let vars = model.int_vars(count, table::set(runs));
            if model.check().is_ok() {
                vars.iter().zip(names).for_each(|(var, name)| model.name_var(var, name));
            }
            vars
        })?;
        self.table.0.extend(vars);
        Ok(self.table.0.len() - count)
    }

    fn bounds(&self, place: usize) -> PyResult<(i64, i64)> {
        self.model.bounds(self.table.0[place]).map_err(mistake)
    }

    fn domain(&self, place: usize) -> PyResult<Runs> {
        self.model.domain(self.table.0[place]).map(|set| table::runs(&set)).map_err(mistake)
    }

    /// Weights and expressions alternate in the first `size` of `terms`.
    fn linear(
        this: &Bound<'_, Self>,
        terms: &Bound<'_, PyList>,
        size: usize,
        relation: u8,
        bound: i64,
        scope: Scope,
    ) -> PyResult<()> {
        let (mut weights, mut places) = (Vec::with_capacity(size / 2), Vec::with_capacity(size / 2));
        for first in (0..size).step_by(2) {
            weights.push(terms.get_item(first)?.extract()?);
            // This may add a helper variable to the model, which therefore is not borrowed yet.
            places.push(terms.get_item(first + 1)?.getattr(intern!(this.py(), "_index"))?.extract()?);
        }
        let mut this = this.try_borrow_mut()?;
        let comparison = this.comparison(&weights, &places, relation, bound);
        this.state(scope, comparison)
    }

    fn clause(&mut self, literals: Vec<Literal>, scope: Scope) -> PyResult<()> {
        self.state(scope, Clause::new(self.table.atoms(&literals)))
    }

    /// Gives the warnings.
    fn post(&mut self, kind: &str, arguments: &Bound<'_, PyTuple>, scope: Scope) -> PyResult<Vec<String>> {
        let constraint = constraints::build(kind, arguments, &self.table)?;
        self.state(scope, constraint)?;
        Ok(self.model.take_warnings().iter().map(|warning| warning.message().into()).collect())
    }

    fn propagator(
        &mut self,
        rule: &Bound<'_, PyAny>,
        places: Vec<usize>,
        event: &str,
        scope: Scope,
    ) -> PyResult<()> {
        self.state(scope, Callback::new(rule, self.table.vars(&places), &self.trouble)?.waking_on(event)?)
    }

    fn reify_linear(
        &mut self,
        weights: Vec<i64>,
        places: Vec<usize>,
        relation: u8,
        bound: i64,
    ) -> PyResult<usize> {
        let comparison = self.comparison(&weights, &places, relation, bound);
        self.attempt(|model, _| model.reify(comparison)).map(|truth| self.table.push(truth.into()))
    }

    fn reify_clause(&mut self, literals: Vec<Literal>) -> PyResult<usize> {
        let truth = self.attempt(|model, table| model.reify(Clause::new(table.atoms(&literals))))?;
        Ok(self.table.push(truth.into()))
    }

    fn reify_membership(&mut self, term: &Bound<'_, PyAny>, runs: Runs) -> PyResult<usize> {
        let membership = InSet::new(self.table.expr(term)?, table::set(runs));
        self.attempt(|model, _| model.reify(membership)).map(|truth| self.table.push(truth.into()))
    }

    /// Each is a term, and whether to maximise it.
    fn objectives(&mut self, objectives: Vec<(Bound<'_, PyAny>, bool)>) -> PyResult<()> {
        let read = |(term, maximizes): &(Bound<'_, PyAny>, bool)| Ok((self.table.expr(term)?, *maximizes));
        let objectives: Vec<(LinearExpr, bool)> = objectives.iter().map(read).collect::<PyResult<_>>()?;
        self.attempt(|model, _| {
            model.clear_objectives();
            for (objective, maximizes) in objectives {
                if maximizes { model.then_maximize(objective) } else { model.then_minimize(objective) }
            }
        })
    }

    fn hint(&mut self, places: Vec<usize>, values: Vec<i64>) -> PyResult<()> {
        self.attempt(|model, table| model.hint(table.vars(&places).into_iter().zip(values)))
    }

    fn hide(&mut self, places: Vec<usize>) -> PyResult<()> {
        self.attempt(|model, table| model.hide(table.vars(&places)))
    }
}
