//! From a bounded [`Problem`] to the engine's model and search.

mod capped;
mod constraints;
mod search;
mod variables;

use arcwise::{Model, Search};

pub(crate) use self::variables::Handle;
use self::variables::Variables;
use crate::error::{Note, Result};
use crate::presolve::simplify;
use crate::problem::{Output, Problem, Term};

pub(crate) struct Translation {
    pub model: Model,
    pub search: Search,
    /// Each with a handle per term.
    pub outputs: Vec<(Output, Vec<Handle>)>,
    /// A handle per variable of the problem, if they were asked for.
    pub variables: Vec<Handle>,
    /// The place of the solve item.
    pub solve_at: usize,
}

/// What is asked of the solutions.
#[derive(Clone, Copy, Default)]
pub(crate) struct Needs {
    /// No two look the same.
    pub distinct: bool,
    /// Every variable can be read, and not only the outputs.
    pub every_variable: bool,
}

/// The model, unless simplifying it shows that it has no solution.
pub(crate) fn translate(mut problem: Problem, needs: Needs) -> Result<Option<Translation>> {
    let Ok(store) = simplify(&mut problem) else { return Ok(None) };
    let mut variables = Variables::new(store, &mut problem.rules);
    for (rule, at) in problem.rules {
        variables.post(rule, at)?;
        variables.model.check().map_err(|error| Note::new(at, error.message()))?;
    }
    if let Some(objective) = problem.objective {
        let var = variables.integer(objective.term);
        if objective.maximize { variables.model.maximize(var) } else { variables.model.minimize(var) }
    }
    let mut search = problem.restarts.into_iter().fold(Search::new(), Search::restarts);
    for stage in &problem.stages {
        search = search::add_stage(search, variables.integers(&stage.terms), stage);
    }
    if needs.distinct && problem.objective.is_none() {
        let shown = problem.outputs.iter().flat_map(|output| output.terms.iter());
        search = search.distinct_on(shown.map(|&term| variables.integer(term)));
    }
    let outputs = problem.outputs.into_iter().map(|output| {
        let handles = output.terms.iter().map(|&term| variables.handle(term)).collect();
        (output, handles)
    });
    let outputs = outputs.collect();
    let readable = if needs.every_variable { variables.store.len() } else { 0 };
    let handles = (0..readable).map(|index| variables.handle(Term::variable(index))).collect();
    Ok(Some(Translation {
        model: variables.model,
        search,
        outputs,
        variables: handles,
        solve_at: problem.solve_at,
    }))
}
