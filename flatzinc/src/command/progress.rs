//! The log of an optimisation.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use arcwise::Update;

use super::report::log;
use crate::problem::Unit;

/// A bound can rise thousands of times a second, so it gets a line at most this often.
const BOUND_INTERVAL_MS: u64 = 100;

/// An objective as the model has it.
pub(super) fn shown(value: i64, unit: Option<Unit>) -> String {
    unit.map_or(value.to_string(), |unit| unit.show(value))
}

pub(super) fn logger(start: Instant, unit: Option<Unit>) -> impl Fn(&Update) + Send + Sync {
    let quiet_until = AtomicU64::new(0);
    move |update| {
        let (elapsed, bound) = (start.elapsed(), shown(update.bound, unit));
        let news = match update.objective.filter(|_| update.is_solution) {
            Some(best) => format!("found a solution with objective {}, bound {bound}", shown(best, unit)),
            None if (elapsed.as_millis() as u64) < quiet_until.load(Relaxed) && update.gap() != Some(0.0) => {
                return;
            }
            None => {
                quiet_until.store(elapsed.as_millis() as u64 + BOUND_INTERVAL_MS, Relaxed);
                format!("proved the bound {bound}")
            }
        };
        let gap = update.gap().map_or(String::new(), |gap| format!(", gap {:.2}%", 100.0 * gap));
        let how = if update.detail.is_empty() { String::new() } else { format!(": {}", update.detail) };
        log(format_args!("{:9.3} s  {news}{gap} ({}{how})", elapsed.as_secs_f64(), update.tactic));
    }
}
