//! Branch and bound: each solution must cost less than the one before.

use crate::propagation::Stopped;
use crate::search::core::{Answer, Core};
use crate::variables::{Atom, IntVar};

#[derive(Clone, Debug)]
pub(in crate::search) struct Optimizer {
    cost: IntVar,
    /// The least cost of a known solution, whoever found it.
    best: Option<i64>,
}

impl Optimizer {
    pub fn new(cost: IntVar) -> Self {
        Self { cost, best: None }
    }

    /// Takes note of a solution that was found elsewhere.
    pub fn beat(&mut self, cost: i64) {
        self.best = Some(self.best.map_or(cost, |best| best.min(cost)));
    }

    fn bound(&self) -> Option<Atom> {
        self.best.map(|best| self.cost.at_most(best - 1))
    }

    /// Goes on to a better solution. False if there is none. The core keeps the bounds for good.
    pub fn improve(&mut self, core: &mut Core) -> Result<bool, Stopped> {
        self.bound().into_iter().for_each(|bound| core.tighten(bound));
        let answer = core.run()?;
        Ok(self.take(answer, core))
    }

    /// The same under `assumptions`. The bound is one more of them, so the core is fit for any
    /// question afterwards.
    pub fn improve_under(&mut self, core: &mut Core, assumptions: &[Atom]) -> Result<bool, Stopped> {
        let answer = core.solve(&Vec::from_iter(assumptions.iter().copied().chain(self.bound())))?;
        Ok(self.take(answer, core))
    }

    fn take(&mut self, answer: Answer, core: &mut Core) -> bool {
        if answer == Answer::Solution {
            self.beat(core.domains().min(self.cost));
            let mut guide = std::mem::take(core.guide());
            // The stride doubles while solutions come easily, so a wide cost does not fall one by one.
            guide.stride =
                if guide.cost.is_some() { guide.stride.saturating_mul(2).saturating_add(1) } else { 0 };
            guide.cost = Some(self.cost);
            guide.follow(core.domains());
            *core.guide() = guide;
        }
        answer == Answer::Solution
    }
}
