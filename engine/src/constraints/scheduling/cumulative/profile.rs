//! What is surely taken at each time: a task whose last start is before its first end runs between the two.

use super::users::Load;

/// A span of time over which the same tasks surely run, with what they demand.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub begin: i64,
    pub end: i64,
    pub height: i64,
}

#[derive(Clone, Default)]
pub(super) struct Profile {
    events: Vec<(i64, i64)>,
    /// The same with the number of the start or the end behind each, in the order of the latest build.
    ranked: Vec<(i64, i64, u32)>,
    /// In order of time, and none of no height.
    pub steps: Vec<Step>,
}

impl Profile {
    /// Returns the peak, or else a time at which the profile is above `limit`.
    pub fn build(&mut self, loads: &[Load], limit: i64) -> Result<i64, i64> {
        self.ranked.extend((self.ranked.len() as u32..2 * loads.len() as u32).map(|number| (0, 0, number)));
        for (time, change, number) in &mut self.ranked {
            let load = &loads[*number as usize / 2];
            let (window, height) = (load.window, load.sure_height());
            (*time, *change) = match *number % 2 {
                _ if height <= 0 || window.last_start >= window.first_end() => (i64::MAX, 0),
                0 => (window.last_start, height),
                _ => (window.first_end(), -height),
            };
        }
        // Little has moved, and this sort is quick on what is nearly in order.
        self.ranked.sort_by_key(|&(time, change, _)| (time, change));
        self.events.clear();
        self.events.extend(
            self.ranked.iter().map(|&(time, change, _)| (time, change)).take_while(|event| event.1 != 0),
        );
        self.steps.clear();
        let (mut height, mut peak) = (0, 0);
        for (at, pair) in self.events.windows(2).enumerate() {
            let ((begin, change), (end, _)) = (pair[0], pair[1]);
            height += change;
            if height > limit {
                let fall = self.events[at..].iter().find(|event| event.1 < 0).map_or(end, |event| event.0);
                return Err(begin.midpoint(fall - 1));
            } else if begin < end && height > 0 {
                self.steps.push(Step { begin, end, height });
                peak = peak.max(height);
            }
        }
        Ok(peak)
    }

    /// The steps that reach beyond `time`.
    #[inline]
    pub fn after(&self, time: i64) -> &[Step] {
        &self.steps[self.steps.partition_point(|step| step.end <= time)..]
    }

    /// The steps that begin before `time`.
    #[inline]
    pub fn before(&self, time: i64) -> &[Step] {
        &self.steps[..self.steps.partition_point(|step| step.begin < time)]
    }
}
