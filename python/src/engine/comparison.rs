//! Several ways of searching, side by side.

use arcwise::Solver;
use arcwise::compare::{self, Goal, Plot};
use pyo3::prelude::*;

use super::mistake;
use super::model::Model;
use super::settings::{Budget, Method, named};
use crate::waiting::wait;

#[pyclass(module = "arcwise._native")]
pub struct Comparison(pub compare::Comparison<String>);

#[pymethods]
impl Comparison {
    #[new]
    fn new(contenders: Vec<String>, goal: &str) -> PyResult<Self> {
        let goal = named("goal", goal, &[("solve", Goal::Solve), ("count", Goal::Count)])?;
        Ok(Self(compare::Comparison::new(contenders).goal(goal)))
    }

    /// There is a method for each contender.
    fn run(
        &mut self,
        py: Python<'_>,
        name: &str,
        model: &Model,
        methods: Vec<Method<'_>>,
        budget: Budget,
    ) -> PyResult<()> {
        let searches =
            methods.into_iter().map(|method| method.search(model)).collect::<PyResult<Vec<_>>>()?;
        let (cancel, mut searches) = (model.trouble.arm(), searches.iter());
        let limits = budget.limits(&cancel)?;
        self.0 = std::mem::replace(&mut self.0, compare::Comparison::new([])).limits(limits);
        let solver = |_: &String| Solver::new(&model.model, searches.next().expect("one for each contender"));
        let outcome = wait(py, &cancel, || self.0.run(name, solver));
        model.trouble.raise()?;
        outcome?.map_err(mistake)
    }

    fn disagreements(&self) -> Vec<(usize, [usize; 2])> {
        self.0.disagreements().iter().map(|own| (own.instance, own.contenders)).collect()
    }

    fn svg(&self, plot: &str) -> PyResult<String> {
        let plots: Vec<_> = Plot::ALL.iter().map(|&plot| (plot.name(), plot)).collect();
        Ok(self.0.svg(named("plot", plot, &plots)?))
    }

    fn csv(&self) -> String {
        self.0.csv()
    }

    fn html(&self) -> String {
        self.0.html()
    }

    fn text(&self) -> String {
        self.0.to_string()
    }
}
