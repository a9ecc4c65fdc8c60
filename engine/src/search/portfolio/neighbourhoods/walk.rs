//! Which solution is varied. While better ones come it is the best. Then the walk wanders to others
//! that cost as much or a little more, and now and then starts again from the best.

use std::sync::Arc;

use crate::random::Random;
use crate::search::portfolio::scene::Incumbent;
use crate::variables::IntVar;

/// The attempts in a row that fail before it wanders, and before it starts again.
const BEFORE_WANDERING: u32 = 12;
const FIRST_OUTING: u32 = 150;
/// How much a step may cost, in recent gains, on one outing after another.
const HEATS: [f64; 5] = [0.0, 0.3, 1.0, 0.1, 2.0];

#[derive(Clone)]
pub(super) struct Walk {
    cost: IntVar,
    pub current: Arc<Incumbent>,
    /// The cost of the best solution that it knows.
    record: i64,
    /// The attempts since the record, or since the outing began.
    idle: u32,
    pub outings: u32,
    /// The size of a recent gain.
    usual_gain: f64,
}

impl Walk {
    pub fn new(cost: IntVar, best: Arc<Incumbent>) -> Self {
        Self { cost, record: best.value(cost), current: best, idle: 0, outings: 0, usual_gain: 1.0 }
    }

    pub fn current_cost(&self) -> i64 {
        self.current.value(self.cost)
    }

    pub fn heed(&mut self, best: &Arc<Incumbent>) {
        if best.value(self.cost) < self.record {
            (self.current, self.record, self.idle) = (best.clone(), best.value(self.cost), 0);
        } else if self.idle > FIRST_OUTING + FIRST_OUTING * self.outings / 2 {
            if self.current_cost() > self.record {
                self.current = best.clone();
            }
            (self.idle, self.outings) = (BEFORE_WANDERING, self.outings + 1);
        }
    }

    /// The most that the next solution may cost.
    pub fn ceiling(&mut self, random: &mut Random) -> i64 {
        self.idle += 1;
        if self.idle <= BEFORE_WANDERING || random.one_in(2) {
            return self.current_cost() - 1;
        }
        let heat = HEATS[self.outings as usize % HEATS.len()] * self.usual_gain;
        let draw = random.below(1000) as f64 / 1000.0;
        let ceiling = self.current_cost().saturating_add((heat * draw / (1.25 - draw)) as i64);
        ceiling.min(self.record.saturating_add((5.0 * heat) as i64)).max(self.current_cost()).min(IntVar::MAX)
    }

    /// Returns what the step is worth.
    pub fn step_to(&mut self, next: Arc<Incumbent>) -> f64 {
        let (gain, is_record) =
            ((self.current_cost() - next.value(self.cost)) as f64, next.value(self.cost) < self.record);
        self.current = next;
        if gain <= 0.0 {
            return 0.0;
        }
        let worth = (gain / self.usual_gain).sqrt().min(4.0);
        if is_record {
            // The first gains are huge, and soon say nothing.
            self.usual_gain += (gain - self.usual_gain) * if gain < self.usual_gain { 0.4 } else { 0.15 };
            (self.record, self.idle) = (self.current_cost(), 0);
        }
        if is_record { worth } else { worth / 4.0 }
    }
}
