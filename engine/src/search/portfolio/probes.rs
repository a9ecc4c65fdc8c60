//! Raising the bound of a cost that is no sum, by assuming that it is just above its least.

use super::scene::Scene;
use crate::propagation::Stopped;
use crate::search::core::{Answer, Core};
use crate::variables::IntVar;

const FIRST_PATIENCE: u64 = 1 << 18;

#[derive(Clone, Debug)]
pub(super) struct Probes {
    cost: IntVar,
    pub floor: i64,
    /// How far above the floor the cost may be. It doubles while refutations come easily.
    stride: i64,
    /// What the cost is assumed not to pass, and the core's work at which to ask for less.
    probe: Option<(i64, u64)>,
    patience: u64,
}

impl Probes {
    pub fn new(cost: IntVar, floor: i64) -> Self {
        Self { cost, floor, stride: 0, probe: None, patience: FIRST_PATIENCE }
    }

    pub fn advance(&mut self, core: &mut Core, scene: &Scene) -> Result<Answer, Stopped> {
        let ceiling = scene.best_cost().map_or(scene.outline().root.max(self.cost), |best| best - 1);
        if self.probe.is_some_and(|(most, _)| most < scene.floor || most > ceiling) {
            self.probe = None;
        }
        self.floor = self.floor.max(scene.floor);
        while self.floor <= ceiling {
            self.stride = self.stride.min((ceiling - self.floor) / 2);
            let (most, deadline) =
                *self.probe.get_or_insert((self.floor + self.stride, core.work() + self.patience));
            let ask = |core: &mut Core| core.solve(&[self.cost.at_most(most)]);
            match core.within(deadline.saturating_sub(core.work()), ask) {
                Ok(Answer::Solution) => {
                    self.probe = None;
                    return Ok(Answer::Solution);
                }
                Ok(Answer::Refuted) if core.blame().is_empty() => break,
                Ok(Answer::Refuted) => (self.floor, self.stride) = (most + 1, 2 * self.stride + 1),
                Err(Stopped::WorkLimit) if core.work() >= deadline => {
                    (self.stride, self.patience) = (self.stride / 4, self.patience + self.patience / 2);
                }
                Err(stopped) => return Err(stopped),
            }
            self.probe = None;
            core.spend(0)?;
        }
        Ok(Answer::Refuted)
    }
}
