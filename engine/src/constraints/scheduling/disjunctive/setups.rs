//! The times that a machine needs between tasks.

use crate::constraints::scheduling::task::Task;
use crate::statement::{Compiler, Numbers};
use crate::{IntVar, ModelError};

/// A square matrix, or none where every time is 0.
#[derive(Clone, Default)]
pub(in crate::constraints::scheduling) struct Setups {
    times: Numbers,
    count: usize,
}

impl Setups {
    /// The rows and columns at `places`, of a matrix for `count` tasks.
    pub fn among(times: &[i64], count: usize, places: &[usize]) -> Self {
        let row = |a: usize| places.iter().map(move |&b| if a == b { 0 } else { times[a * count + b] });
        let times: Numbers = places.iter().copied().flat_map(row).collect();
        if times.iter().all(|&time| time == 0) {
            Self::default()
        } else {
            Self { times, count: places.len() }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline]
    pub fn between(&self, earlier: usize, later: usize) -> i64 {
        if self.is_empty() { 0 } else { self.times[earlier * self.count + later] }
    }

    /// Lengthens each task by the least set-up time after it. They still cannot overlap.
    pub fn pad(&self, compiler: &Compiler<'_>, mut tasks: Vec<Task>) -> Vec<Task> {
        for (place, task) in tasks.iter_mut().enumerate() {
            let after = (0..self.count).filter(|&next| next != place).map(|next| self.between(place, next));
            let room = IntVar::MAX - compiler.bounds(task.duration).1;
            let padding = after.min().unwrap_or(0).min(room);
            (task.duration, task.shortest) = (task.duration + padding, task.shortest + padding);
        }
        tasks
    }
}

pub(super) fn flatten(rows: &[Vec<i64>], count: usize) -> Result<Numbers, ModelError> {
    let flaw = match rows.iter().position(|row| row.len() != count) {
        _ if rows.len() != count => format!("the set-up times have {} rows", rows.len()),
        Some(row) => format!("row {row} of the set-up times has {} numbers", rows[row].len()),
        None => return Ok(rows.concat().into()),
    };
    Err(ModelError::new(format!("{flaw} for {count} tasks; give a row and a column for each task")))
}

pub(super) fn check(times: &[i64], count: usize) -> Result<(), ModelError> {
    let message = match times.iter().position(|time| !(0..=IntVar::MAX).contains(time)) {
        _ if Some(times.len()) != count.checked_mul(count) => {
            format!(
                "there are {} set-up times for {count} tasks; give one for each ordered pair",
                times.len()
            )
        }
        Some(at) => format!(
            "the set-up time from task {} to task {} is {}; make it from 0 to {}",
            at / count,
            at % count,
            times[at],
            IntVar::MAX
        ),
        None => return Ok(()),
    };
    Err(ModelError::new(message))
}
