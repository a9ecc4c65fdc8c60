use std::cmp::Reverse;

use super::disjunctive::post_exclusive;
use super::energy::Energy;
use super::timetable::Timetable;
use super::{Task, post_not_negative, post_tasks};
use crate::constraints::toolkit::{define_all, expressions, same_length};
use crate::{Constraint, IntVar, LinearExpr, Model, ModelError};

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
        same_length(("starts", starts.len()), ("demands", demands.len()))?;
        let tasks = post_tasks(model, &starts, &durations)?;
        post_not_negative(model, &demands)?;
        post_not_negative(model, &[capacity])?;
        let (least_capacity, most_capacity) = model.bounds(capacity)?;
        // The tasks that can take something, after their least and their greatest demand.
        let mut users = Vec::new();
        for (task, demand) in tasks.into_iter().zip(demands) {
            let (least, most) = model.bounds(demand)?;
            if most > 0 && model.bounds(task.duration)?.1 > 0 {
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
        post_exclusive(model, users[..exclusive].iter().map(|user| user.0).collect(), false)?;
        if !only_exclusive {
            model.post(Timetable::new(users.clone(), capacity));
            model.post(Energy::new(users, capacity));
        }
        Ok(())
    }
}
