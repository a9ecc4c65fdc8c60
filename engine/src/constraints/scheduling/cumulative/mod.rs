//! Tasks that share a capacity.

mod edges;
mod energy;
mod profile;
mod timetable;
mod users;

use std::cmp::Reverse;
use std::sync::Arc;

use edges::Edges;
use energy::Energy;
use timetable::Timetable;
use users::User;

use super::Interval;
use super::arguments::{
    Given, Presences, check_presences, post_not_negative, presence_at, present_places, warn_if_negative,
    warn_if_no_capacity,
};
use super::disjunctive::{Setups, post_exclusive};
use super::task::Task;
use crate::constraints::toolkit::{define_all, expressions, same_length};
use crate::statement::{Atoms, Claim, Compiler, Values, Vars, claim};
use crate::{Atom, Constraint, Domains, IntVar, LinearExpr, Model, ModelError};

/// Edge finding visits every pair of tasks.
const MOST_FOR_EDGES: usize = 64;

/// The tasks that run at any one time never demand more than a capacity. No duration, demand
/// or capacity is negative.
///
/// Prunes by time-tabling, in O(n²) a run at worst, and by time-table edge finding, in O(n²). With over
/// 64 tasks, a test for an overloaded span of time takes the place of that, in O(n log n).
/// Tasks of which no two fit together are also [`Disjunctive`](super::Disjunctive).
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
    tasks: Given,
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
        Self {
            tasks: Given::new(starts, durations),
            demands: expressions(demands),
            capacity: capacity.into(),
        }
    }

    /// The same for intervals, of which only those that are present count.
    pub fn over(
        tasks: impl IntoIterator<Item = impl Into<Interval>>,
        demands: impl IntoIterator<Item = impl Into<LinearExpr>>,
        capacity: impl Into<LinearExpr>,
    ) -> Self {
        Self { tasks: Given::intervals(tasks), demands: expressions(demands), capacity: capacity.into() }
    }

    /// Task `i` counts only where `presences[i]` holds, in place of any earlier condition.
    pub fn optional(mut self, presences: impl IntoIterator<Item = impl Into<Atom>>) -> Self {
        self.tasks.presences = Presences::new(presences);
        self
    }
}

impl Constraint for Cumulative {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let (starts, durations, presences) = self.tasks.define(model);
        let (demands, capacity) = (define_all(model, self.demands), model.define(self.capacity));
        warn_if_negative(model, "demand", &demands);
        warn_if_no_capacity(model, capacity);
        model.state(Resource { starts, durations, demands, capacity, presences })
    }
}

claim! {
    Resource as "cumulative" {
        starts: Vars,
        durations: Vars,
        demands: Vars,
        capacity: IntVar,
        presences: Option<Atoms>,
    }
}

impl Resource {
    /// The tasks that can take something, those of the greatest least demand first.
    fn users(&self, compiler: &mut Compiler<'_>) -> Result<Vec<User>, ModelError> {
        let mut users = Vec::new();
        for (place, &demand) in self.demands.iter().enumerate() {
            let Some(lowest) = compiler.declared.next_value(demand, 1) else { continue };
            let needs = presence_at(&self.presences, place).into_iter().chain([demand.at_least(1)]);
            let task = Task::new(compiler, [self.starts[place], self.durations[place]], 1, needs)?;
            users.extend(task.map(|task| User { task, demand, lowest }));
        }
        users.sort_by_key(|user| Reverse(user.lowest));
        Ok(users)
    }
}

impl Claim for Resource {
    fn validate(&self, _: &Domains) -> Result<(), ModelError> {
        let starts = ("starts", self.starts.len());
        same_length(starts, ("demands", self.demands.len()))?;
        same_length(starts, ("durations", self.durations.len()))?;
        check_presences(starts, &self.presences)
    }

    fn holds(&self, values: Values<'_>) -> bool {
        let [starts, durations, demands] =
            [&self.starts, &self.durations, &self.demands].map(|list| values.all(list));
        let steps =
            |task: usize| [(starts[task], demands[task]), (starts[task] + durations[task], -demands[task])];
        let mut steps: Vec<_> =
            present_places(values, &self.presences, starts.len()).into_iter().flat_map(steps).collect();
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
        let capacity = self.capacity;
        [&self.durations[..], &self.demands, &[capacity]]
            .iter()
            .try_for_each(|list| post_not_negative(compiler, list))?;
        let (least_capacity, most_capacity) = compiler.bounds(capacity);
        let users: Arc<[User]> = self.users(compiler)?.into();
        let highest = users.iter().map(|user| compiler.bounds(user.demand).1);
        if highest.clone().fold(0, i64::saturating_add) <= least_capacity.max(0) {
            return Ok(());
        }
        let clash = |pair: &&[User]| pair[0].lowest + pair[1].lowest > most_capacity.max(0);
        let exclusive = 1 + users.windows(2).take_while(clash).count();
        let only_exclusive = exclusive == users.len() && highest.max() <= Some(least_capacity);
        post_exclusive(
            compiler,
            users[..exclusive].iter().map(|user| user.task).collect(),
            Setups::default(),
        )?;
        if only_exclusive {
            return Ok(());
        }
        compiler.post(Timetable::new(users.clone(), capacity))?;
        if users.len() <= MOST_FOR_EDGES && is_countable(compiler, &users, most_capacity) {
            compiler.post(Edges::new(users, capacity))
        } else {
            compiler.post(Energy::new(users, capacity))
        }
    }
}

/// Whether the energy of any span of time is far from overflowing.
fn is_countable(compiler: &Compiler<'_>, users: &[User], capacity: i64) -> bool {
    let reach = |User { task, .. }: &User| {
        let (first, last) = compiler.bounds(task.start);
        first.abs().max(last + compiler.bounds(task.duration).1)
    };
    users
        .iter()
        .all(|user| reach(user).checked_mul(capacity.max(1)).is_some_and(|energy| energy < IntVar::MAX / 4))
}
