//! The values that each variable takes in some solution.

use std::collections::BTreeSet;

use crate::propagation::Stopped;
use crate::search::core::{Answer, Core};
use crate::variables::{Atom, IntSet, IntVar};

/// How far from a variable's value to look for one that has not been seen.
const NEARBY: i64 = 4;

/// Each question is about a run of one variable's values that no solution has shown yet. A solution
/// shows a value of every variable, and a refutation rules out the whole run.
#[derive(Clone, Debug)]
pub(in crate::search) struct Prospector {
    pub vars: Vec<IntVar>,
    seen: Vec<BTreeSet<i64>>,
    /// Per variable, the least value that is neither seen nor ruled out.
    next: Vec<i64>,
    /// The first variable that may have such a value, once there is a solution.
    at: Option<usize>,
}

impl Prospector {
    pub fn new(vars: Vec<IntVar>) -> Self {
        Self { seen: vec![BTreeSet::new(); vars.len()], next: vec![IntVar::MIN; vars.len()], at: None, vars }
    }

    /// `None` if there is no solution.
    pub fn run(&mut self, core: &mut Core, assumptions: &[Atom]) -> Result<Option<Vec<IntSet>>, Stopped> {
        if self.at.is_none() {
            if core.solve(assumptions)? == Answer::Refuted {
                return Ok(None);
            }
            self.record(core);
        }
        while let Some(at) = self.at.filter(|&at| at < self.vars.len()) {
            let (var, first) = (self.vars[at], self.next[at]);
            if first > IntVar::MAX {
                self.at = Some(at + 1);
                continue;
            }
            let last = self.seen[at].range(first..).next().map_or(IntVar::MAX, |seen| seen - 1);
            match core.solve(&[assumptions, &[var.at_least(first), var.at_most(last)]].concat())? {
                Answer::Solution => self.record(core),
                Answer::Refuted => self.move_on(at, last + 1),
            }
        }
        Ok(Some(self.seen.iter().map(|seen| seen.iter().copied().collect()).collect()))
    }

    /// Also steers the next solution to values that are yet to be seen.
    fn record(&mut self, core: &mut Core) {
        let mut guide = std::mem::take(core.guide());
        guide.follow(core.domains());
        for at in *self.at.get_or_insert(0)..self.vars.len() {
            let (var, seen) = (self.vars[at], &mut self.seen[at]);
            let value = core.domains().min(var);
            seen.insert(value);
            let mut nearby = (1..=NEARBY).flat_map(|step| [value + step, value - step]);
            let unseen = nearby.find(|value| !seen.contains(value));
            guide.values[var.index()] = Some(var.to_raw(unseen.unwrap_or(value)));
            self.move_on(at, self.next[at]);
        }
        *core.guide() = guide;
    }

    fn move_on(&mut self, at: usize, from: i64) {
        let seen = self.seen[at].range(from..).zip(from..).take_while(|&(&seen, value)| seen == value);
        self.next[at] = from + seen.count() as i64;
    }
}
