use super::pairs::Pairs;
use super::sequencing::Sequencing;
use super::{Task, post_tasks};
use crate::constraints::toolkit::{define_all, expressions, same_length};
use crate::statement::{Claim, Compiler, Values, Vars, claim};
use crate::{Constraint, Domains, LinearExpr, Model, ModelError};

/// Tasks that never run at the same time. No duration is negative.
///
/// Prunes by overload checking, edge finding, detectable precedences and the not-first and
/// not-last rules, in O(n log n) a run.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Disjunctive;
///
/// let mut model = Model::new();
/// let starts = model.int_vars(3, 0..=4);
/// model.post(Disjunctive::new(starts, [2, 2, 2]));
/// assert_eq!(model.solver()?.count().exact(), Ok(6));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Disjunctive {
    starts: Vec<LinearExpr>,
    durations: Vec<LinearExpr>,
    strict: bool,
}

impl Disjunctive {
    /// Task `i` runs from `starts[i]` for `durations[i]`. One of no duration may lie anywhere.
    pub fn new(
        starts: impl IntoIterator<Item = impl Into<LinearExpr>>,
        durations: impl IntoIterator<Item = impl Into<LinearExpr>>,
    ) -> Self {
        Self { starts: expressions(starts), durations: expressions(durations), strict: false }
    }

    /// Keeps a task of no duration from lying strictly inside another.
    pub fn strict(self) -> Self {
        Self { strict: true, ..self }
    }
}

impl Constraint for Disjunctive {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let [starts, durations] = [self.starts, self.durations].map(|list| define_all(model, list));
        model.state(Machine { starts, durations, strict: self.strict })
    }
}

claim! {
    Machine as "disjunctive" { starts: Vars, durations: Vars, strict: bool }
}

impl Claim for Machine {
    fn validate(&self, _: &Domains) -> Result<(), ModelError> {
        same_length(("starts", self.starts.len()), ("durations", self.durations.len()))
    }

    fn holds(&self, values: Values<'_>) -> bool {
        let mut tasks: Vec<_> =
            values.all(&self.starts).into_iter().zip(values.all(&self.durations)).collect();
        tasks.retain(|&(_, duration)| self.strict || duration != 0);
        tasks.sort_unstable();
        tasks.iter().all(|&(_, duration)| duration >= 0) && tasks.is_sorted_by(|a, b| a.0 + a.1 <= b.0)
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        let tasks = post_tasks(compiler, &self.starts, &self.durations)?;
        post_exclusive(compiler, tasks, self.strict)
    }
}

pub(super) fn post_exclusive(
    compiler: &mut Compiler<'_>,
    all: Vec<Task>,
    strict: bool,
) -> Result<(), ModelError> {
    let (mut tasks, mut plain, longest) = (Vec::new(), true, Sequencing::longest(all.len()));
    for task in all {
        let (min, max) = compiler.bounds(task.duration);
        if strict || max > 0 {
            tasks.push(task);
            plain &= min == max && (1..=longest).contains(&min);
        }
    }
    if tasks.len() == 2 || tasks.len() > 2 && !plain {
        compiler.post(Pairs::new(tasks.clone(), strict))?;
    }
    if tasks.len() > 2 {
        compiler.post(Sequencing::new(tasks))?;
    }
    Ok(())
}
