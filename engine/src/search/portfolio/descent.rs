//! Branch and bound beside other tactics: it beats their solutions, and leans towards them.

use std::sync::Arc;

use super::scene::Incumbent;
use crate::propagation::Stopped;
use crate::search::core::{Answer, Core};
use crate::variables::IntVar;

#[derive(Clone, Debug, Default)]
pub(super) struct Descent {
    /// The cost of the latest solution that the core was told of.
    beaten: Option<i64>,
}

impl Descent {
    pub fn advance(
        &mut self,
        core: &mut Core,
        cost: Option<IntVar>,
        best: Option<&Arc<Incumbent>>,
    ) -> Result<Answer, Stopped> {
        if let Some((cost, best)) = cost.zip(best).filter(|(cost, best)| self.is_news(best.value(*cost))) {
            core.guide().lean_on(&best.values, cost);
            self.beat(core, cost, best.value(cost));
        }
        self.run(core, cost)
    }

    /// Goes on with no regard to others.
    pub fn run(&mut self, core: &mut Core, cost: Option<IntVar>) -> Result<Answer, Stopped> {
        cost.zip(self.beaten).into_iter().for_each(|(cost, beaten)| core.tighten(cost.at_most(beaten - 1)));
        let answer = core.run()?;
        if let Some(cost) = cost.filter(|_| answer == Answer::Solution) {
            core.follow_solution(cost);
            self.beaten = Some(core.domains().min(cost));
        }
        Ok(answer)
    }

    fn is_news(&self, value: i64) -> bool {
        self.beaten.is_none_or(|beaten| value < beaten)
    }

    fn beat(&mut self, core: &mut Core, cost: IntVar, value: i64) {
        self.beaten = Some(value);
        core.tighten(cost.at_most(value - 1));
    }
}
