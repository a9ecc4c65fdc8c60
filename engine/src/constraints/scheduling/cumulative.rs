use std::cmp::Reverse;

use super::disjunctive::post_exclusive;
use super::energy::Energy;
use super::timetable::Timetable;
use super::{Task, post_not_negative, post_tasks};
use crate::constraints::toolkit::same_length;
use crate::{Constraint, IntVar, Model, ModelError};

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
/// let (one, two) = (model.constant(1), model.constant(2));
/// model.post(Cumulative::new(starts, [one; 3], [one, one, two], two));
/// assert_eq!(model.solver()?.count().exact(), Ok(2));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Cumulative {
    starts: Vec<IntVar>,
    durations: Vec<IntVar>,
    demands: Vec<IntVar>,
    capacity: IntVar,
}

impl Cumulative {
    /// Task `i` takes `demands[i]` of `capacity` from `starts[i]` for `durations[i]`.
    pub fn new(
        starts: impl IntoIterator<Item = IntVar>,
        durations: impl IntoIterator<Item = IntVar>,
        demands: impl IntoIterator<Item = IntVar>,
        capacity: IntVar,
    ) -> Self {
        let (starts, durations) = (starts.into_iter().collect(), durations.into_iter().collect());
        Self { starts, durations, demands: demands.into_iter().collect(), capacity }
    }
}

impl Constraint for Cumulative {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let Self { starts, durations, demands, capacity } = self;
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
