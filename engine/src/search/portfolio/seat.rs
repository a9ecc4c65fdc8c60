//! A tactic with its core, and how it has fared.

use super::player::Player;
use super::scene::Scene;
use crate::propagation::Stopped;
use crate::search::core::{Answer, Core};
use crate::search::progress::Tactic;

/// The work that a tactic may do for nothing before it starts to fade: this much, and so much for
/// each term of the model.
const TRIAL: u64 = 1 << 21;
const TRIAL_A_TERM: u64 = 40;
/// The part of the gap that counts as progress.
const PROGRESS: f64 = 0.02;

#[derive(Clone)]
pub(super) struct Seat {
    pub tactic: Tactic,
    /// How much this thread is meant to do of it.
    weight: f64,
    /// Absent before its first turn, and for good if it has nothing to work on.
    pub occupant: Option<(Player, Core)>,
    is_void: bool,
    /// All its work, and that at its latest progress.
    spent: u64,
    spent_well: u64,
    gained: f64,
}

impl Seat {
    pub fn new(tactic: Tactic, weight: f64) -> Self {
        Self { tactic, weight, occupant: None, is_void: false, spent: 0, spent_well: 0, gained: 0.0 }
    }

    pub fn is_ready(&self) -> bool {
        !self.is_void
    }

    pub fn take_turn(
        &mut self,
        host: &mut Core,
        scene: &Scene,
        work: u64,
        seed: u64,
    ) -> Result<Answer, Stopped> {
        if self.occupant.is_none() {
            let mut core = Core::clone(&scene.blank);
            let player = host.host(&mut core, work, |core| Player::new(self.tactic, core, scene, seed));
            (self.is_void, self.occupant) = (player.is_none(), player.map(|player| (player, core)));
        }
        let (player, core) = self.occupant.as_mut().ok_or(Stopped::WorkLimit)?;
        host.host(core, work, |core| player.advance(core, scene))
    }

    /// `gain` is the part of the gap that the turn closed.
    pub fn record(&mut self, work: u64, gain: f64) {
        (self.spent, self.gained) = (self.spent + work, self.gained + gain);
        if self.gained >= PROGRESS {
            (self.spent_well, self.gained) = (self.spent, 0.0);
        }
    }

    pub fn keenness(&self, scene: &Scene) -> f64 {
        let allowed = 2 * self.spent_well + TRIAL + TRIAL_A_TERM * scene.outline().size();
        let freshness = (allowed as f64 / (self.spent + 1) as f64).min(1.0);
        match &self.occupant {
            Some((player, _)) => self.weight * player.keenness(scene, freshness * freshness * freshness),
            None => f64::from(self.is_ready()) * self.weight,
        }
    }
}
