use std::cmp::Reverse;

use super::disjunctive::post_exclusive;
use super::energy::Energy;
use super::timetable::Timetable;
use super::{Task, post_not_negative, post_tasks};
use crate::constraints::toolkit::{define_all, expressions, same_length};
use crate::statement::{Claim, Compiler, Values, Vars, claim};
use crate::{Constraint, Domains, IntVar, LinearExpr, Model, ModelError};

/// The tasks that run at any one time never demand more than a capacity. No duration, demand
/// or capacity is negative.
///
/// Prunes by time-tabling, in O(n²) a run at worst, and fails on an overloaded span of time, in
/// O(n log n). Tasks of which no two fit together are also [`Disjunctive`](super::Disjunctive).
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Cumulative;
///
/// let mut model = Model::new();
/// let starts = model.int_vars(3, 0..=1);
/// model.post(Cumulative::new(starts, [1, 1, 1], [1, 1, 2], 2));
/// assert_eq!(model.solver()?.count().exact(), Ok(2));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Cumulative {
    starts: Vec<LinearExpr>,
    durations: Vec<LinearExpr>,
    demands: Vec<LinearExpr>,
    capacity: LinearExpr,
}

impl Cumulative {
    /// Task `i` takes `demands[i]` of `capacity` from `starts[i]` for `durations[i]`.
    pub fn new(
        starts: impl IntoIterator<Item = impl Into<LinearExpr>>,
        durations: impl IntoIterator<Item = impl Into<LinearExpr>>,
        demands: impl IntoIterator<Item = impl Into<LinearExpr>>,
        capacity: impl Into<LinearExpr>,
    ) -> Self {
        let (starts, durations) = (expressions(starts), expressions(durations));
        Self { starts, durations, demands: expressions(demands), capacity: capacity.into() }
    }
}

impl Constraint for Cumulative {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let [starts, durations, demands] =
            [self.starts, self.durations, self.demands].map(|list| define_all(model, list));
        let capacity = model.define(self.capacity);
        model.state(Resource { starts, durations, demands, capacity })
    }
}

claim! {
    Resource as "cumulative" { starts: Vars, durations: Vars, demands: Vars, capacity: IntVar }
}

impl Claim for Resource {
    fn validate(&self, _: &Domains) -> Result<(), ModelError> {
        same_length(("starts", self.starts.len()), ("demands", self.demands.len()))?;
        same_length(("starts", self.starts.len()), ("durations", self.durations.len()))
    }

    fn holds(&self, values: Values<'_>) -> bool {
        let [starts, durations, demands] =
            [&self.starts, &self.durations, &self.demands].map(|list| values.all(list));
        let steps =
            |task: usize| [(starts[task], demands[task]), (starts[task] + durations[task], -demands[task])];
        let mut steps: Vec<_> = (0..starts.len()).flat_map(steps).collect();
        // At any one time, what ends comes before what starts.
        steps.sort_unstable();
        let (mut load, capacity) = (0, values.of(self.capacity));
        durations.iter().chain(&demands).chain([&capacity]).all(|&amount| amount >= 0)
            && steps.into_iter().all(|(_, step)| {
                load += i128::from(step);
                load <= capacity.into()
            })
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        let (tasks, capacity) = (post_tasks(compiler, &self.starts, &self.durations)?, self.capacity);
        post_not_negative(compiler, &self.demands)?;
        post_not_negative(compiler, &[capacity])?;
        let (least_capacity, most_capacity) = compiler.bounds(capacity);
        // The tasks that can take something, after their least and their greatest demand.
        let mut users = Vec::new();
        for (task, &demand) in tasks.into_iter().zip(&*self.demands) {
            let (least, most) = compiler.bounds(demand);
            if most > 0 && compiler.bounds(task.duration).1 > 0 {
                users.push((least, most, task, demand));
            }
        }
        if users.iter().fold(0, |sum: i64, user| sum.saturating_add(user.1)) <= least_capacity.max(0) {
            return Ok(());
        }
        users.sort_by_key(|user| Reverse(user.0));
        let exclusive =
            1 + users.windows(2).take_while(|pair| pair[0].0 + pair[1].0 > most_capacity.max(0)).count();
        let only_exclusive = exclusive == users.len() && users.iter().all(|user| user.1 <= least_capacity);
        let users: Vec<(Task, IntVar)> =
            users.into_iter().map(|(_, _, task, demand)| (task, demand)).collect();
        post_exclusive(compiler, users[..exclusive].iter().map(|user| user.0).collect(), false)?;
        if !only_exclusive {
            compiler.post(Timetable::new(users.clone(), capacity))?;
            compiler.post(Energy::new(users, capacity))?;
        }
        Ok(())
    }
}
