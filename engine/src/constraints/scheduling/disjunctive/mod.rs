//! Tasks that run one at a time.

mod orders;
mod pairs;
mod sequencing;
mod setups;

use pairs::Pairs;
use sequencing::Sequencing;
pub(super) use setups::Setups;

use super::Interval;
use super::arguments::{Given, Presences, check_presences, post_not_negative, presence_at, present_places};
use super::task::Task;
use crate::constraints::toolkit::same_length;
use crate::statement::{Atoms, Claim, Compiler, Numbers, Values, Vars, claim};
use crate::{Atom, Constraint, Domains, LinearExpr, Model, ModelError};

/// Tasks that never run at the same time. No duration is negative.
///
/// Prunes by overload checking, edge finding, detectable precedences and the not-first and
/// not-last rules, in O(n log n) a run. Where tasks are few enough, a learning search also decides
/// and remembers the order of each two.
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
    tasks: Given,
    strict: bool,
    setups: Option<Vec<Vec<i64>>>,
}

impl Disjunctive {
    /// Task `i` runs from `starts[i]` for `durations[i]`. One of no duration may lie anywhere.
    pub fn new(
        starts: impl IntoIterator<Item = impl Into<LinearExpr>>,
        durations: impl IntoIterator<Item = impl Into<LinearExpr>>,
    ) -> Self {
        Self { tasks: Given::new(starts, durations), strict: false, setups: None }
    }

    /// The same for intervals, of which only those that are present count.
    pub fn over(tasks: impl IntoIterator<Item = impl Into<Interval>>) -> Self {
        Self { tasks: Given::intervals(tasks), strict: false, setups: None }
    }

    /// Task `i` counts only where `presences[i]` holds, in place of any earlier condition.
    pub fn optional(mut self, presences: impl IntoIterator<Item = impl Into<Atom>>) -> Self {
        self.tasks.presences = Presences::new(presences);
        self
    }

    /// Keeps a task of no duration from lying strictly inside another.
    pub fn strict(self) -> Self {
        Self { strict: true, ..self }
    }

    /// Where task `j` comes after task `i`, next or not, it starts at least `times[i][j]` after that
    /// one ends. No time is negative, and the diagonal has no effect.
    pub fn setup_times(self, times: impl IntoIterator<Item = impl AsRef<[i64]>>) -> Self {
        Self { setups: Some(times.into_iter().map(|row| row.as_ref().to_vec()).collect()), ..self }
    }
}

impl Constraint for Disjunctive {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let (starts, durations, presences) = self.tasks.define(model);
        let setup_times = self.setups.map(|rows| setups::flatten(&rows, starts.len())).transpose()?;
        model.state(Machine { starts, durations, strict: self.strict, presences, setup_times })
    }
}

claim! {
    Machine as "disjunctive" {
        starts: Vars,
        durations: Vars,
        strict: bool,
        presences: Option<Atoms>,
        /// A row for each earlier task.
        setup_times: Option<Numbers>,
    }
}

impl Claim for Machine {
    fn validate(&self, _: &Domains) -> Result<(), ModelError> {
        let starts = ("starts", self.starts.len());
        same_length(starts, ("durations", self.durations.len()))?;
        check_presences(starts, &self.presences)?;
        self.setup_times.as_ref().map_or(Ok(()), |times| setups::check(times, starts.1))
    }

    fn holds(&self, values: Values<'_>) -> bool {
        let [starts, durations] = [&self.starts, &self.durations].map(|list| values.all(list));
        let mut tasks = present_places(values, &self.presences, starts.len());
        tasks.retain(|&task| self.strict || durations[task] != 0);
        tasks.sort_unstable_by_key(|&task| (starts[task], durations[task]));
        let end = |task: usize| starts[task] + durations[task];
        let are_set_up = |times: &Numbers| {
            let leads = |a: usize, b: usize| end(a) <= starts[b] - times[a * starts.len() + b];
            tasks.iter().all(|&a| tasks.iter().all(|&b| a == b || leads(a, b) || leads(b, a)))
        };
        durations.iter().all(|&duration| duration >= 0)
            && tasks.is_sorted_by(|&a, &b| end(a) <= starts[b])
            && self.setup_times.as_ref().is_none_or(are_set_up)
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        post_not_negative(compiler, &self.durations)?;
        let (mut tasks, mut places) = (Vec::new(), Vec::new());
        for (place, (&start, &duration)) in self.starts.iter().zip(&*self.durations).enumerate() {
            let presence = presence_at(&self.presences, place);
            if let Some(task) = Task::new(compiler, [start, duration], (!self.strict).into(), presence)? {
                tasks.push(task);
                places.push(place);
            }
        }
        let setups = self.setup_times.as_ref().map(|times| Setups::among(times, self.starts.len(), &places));
        post_exclusive(compiler, tasks, setups.unwrap_or_default())
    }
}

pub(super) fn post_exclusive(
    compiler: &mut Compiler<'_>,
    tasks: Vec<Task>,
    setups: Setups,
) -> Result<(), ModelError> {
    let lengths = 1..=Sequencing::longest(tasks.len());
    let is_rigid = |task: &Task| compiler.bounds(task.duration).1 == task.shortest;
    let is_plain =
        setups.is_empty() && tasks.iter().all(|task| is_rigid(task) && lengths.contains(&task.shortest));
    if orders::are_affordable(compiler, &tasks) {
        orders::post(compiler, &tasks, &setups)?;
    } else if tasks.len() == 2 || tasks.len() > 2 && !is_plain {
        compiler.post(Pairs::new(tasks.clone(), setups.clone()))?;
    }
    if tasks.len() > 2 {
        let padded = setups.pad(compiler, tasks);
        compiler.post(Sequencing::new(padded))?;
    }
    Ok(())
}
