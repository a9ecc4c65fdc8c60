//! From a bounded [`Problem`] to the engine's model and search.

mod capped;
mod constraints;
mod priority;
mod search;

use arcwise::{IntSet, IntVar, Model, Search};

use crate::error::Result;
use crate::problem::{Condition, Handles, Output, Problem, Requirement, Term, Unit};

pub(crate) struct Translation {
    pub model: Model,
    pub search: Search,
    pub outputs: Vec<Output>,
    pub handles: Handles,
    /// What one step of the objective is worth, if that is a float.
    pub unit: Option<Unit>,
    /// The place of the solve item.
    pub solve_at: usize,
}

/// The model, unless a variable has no value. With `hiding`, only what is shown tells solutions apart.
pub(crate) fn translate(mut problem: Problem, hiding: bool) -> Result<Option<Translation>> {
    let mut model = Model::new();
    let Some(handles) = declare(&mut problem, &mut model) else { return Ok(None) };
    problem
        .requirements
        .into_iter()
        .try_for_each(|(requirement, at)| constraints::post(&mut model, &handles, requirement, at))?;
    if let Some(objective) = problem.objective {
        let var = handles.var(objective.term);
        if objective.maximize { model.maximize(var) } else { model.minimize(var) }
    }
    let mut search = problem.restarts.into_iter().fold(Search::new(), Search::restarts);
    for stage in &problem.stages {
        search = search.branch(search::Annotated::new(stage, &handles));
    }
    model.hint(problem.hints.iter().map(|&(term, value)| (handles.var(term), value)));
    if hiding {
        let mut is_shown = vec![false; handles.0.len()];
        problem
            .outputs
            .iter()
            .flat_map(|output| &*output.terms)
            .for_each(|term| is_shown[term.index()] = true);
        model.hide(handles.0.iter().zip(is_shown).filter_map(|(var, is_shown)| (!is_shown).then_some(var)));
    }
    Ok(Some(Translation {
        model,
        search,
        outputs: problem.outputs,
        handles,
        unit: problem.objective.and_then(|objective| objective.unit),
        solve_at: problem.solve_at,
    }))
}

/// Makes the variables, over what the requirements that only give one a set leave of its domain. A view
/// such as an index less 1 is then within the engine's range.
fn declare(problem: &mut Problem, model: &mut Model) -> Option<Handles> {
    let mut domains: Vec<IntSet> = problem.variables.drain(..).map(|variable| variable.domain).collect();
    problem.requirements.retain(|(requirement, _)| match requirement {
        Requirement::Member(term, set, Condition::Always)
            if term.index() > 0 && *term == Term::variable(term.index()) =>
        {
            domains[term.index()] = domains[term.index()].intersection(set);
            false
        }
        _ => true,
    });
    let zero = model.constant(0);
    let others =
        domains.into_iter().skip(1).map(|domain| (!domain.is_empty()).then(|| model.int_var(domain)));
    std::iter::once(Some(zero)).chain(others).collect::<Option<_>>().map(Handles)
}

impl Translation {
    /// A model that the engine saved. It shows the variables that have names, or else all that are open.
    pub fn saved(model: Model) -> Self {
        let mut shown: Vec<(String, IntVar)> =
            model.named_vars().map(|(name, var)| (name.to_owned(), var)).collect();
        if shown.is_empty() {
            let is_open = |&var: &IntVar| model.bounds(var).is_ok_and(|(min, max)| min < max);
            shown.extend(model.variables().filter(is_open).map(|var| (format!("{var:?}"), var)));
        }
        let (names, vars): (Vec<_>, Vec<_>) = shown.into_iter().unzip();
        let output = |(index, name)| Output {
            name,
            boolean: false,
            units: Vec::new(),
            dimensions: Vec::new(),
            terms: [Term::variable(index)].into(),
        };
        let outputs = names.into_iter().enumerate().map(output).collect();
        Self { model, search: Search::new(), outputs, handles: Handles(vars), unit: None, solve_at: 0 }
    }
}
