//! What the settings of a search come to, and how threads vary it.

use crate::propagation::Inference;
use crate::search::{Restarts, Search};

/// The restarts of a learning search that makes its own choices.
const OWN_RESTARTS: Restarts = Restarts::Luby(100);

/// When a learning search follows the user's branchers. Otherwise it follows recent conflicts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Obedience {
    Always,
    EveryOtherRun,
    Never,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::search) struct Plan {
    inference: Inference,
    pub(super) learns: bool,
    pub(super) obedience: Obedience,
    pub restarts: Restarts,
    pub(super) seed: u64,
    /// Whether a few decisions are turned round at random, to part ways with other threads.
    pub(super) noisy: bool,
}

impl Plan {
    pub(super) fn new(search: &Search) -> Self {
        let obedience = match (search.branchers.is_empty(), search.free) {
            (true, _) => Obedience::Never,
            (false, true) => Obedience::EveryOtherRun,
            (false, false) => Obedience::Always,
        };
        let own_choices = obedience != Obedience::Always;
        let learns =
            search.inference == Inference::Learning || search.inference == Inference::Auto && own_choices;
        let restarts =
            search.restarts.unwrap_or(if learns && own_choices { OWN_RESTARTS } else { Restarts::Never });
        Self { inference: search.inference, learns, obedience, restarts, seed: search.seed, noisy: false }
    }

    /// Whether the solver may choose between learning and not.
    pub(super) fn is_automatic(self) -> bool {
        self.inference == Inference::Auto
    }

    pub fn allows_portfolio(self) -> bool {
        matches!(self.inference, Inference::Auto | Inference::Learning)
    }

    /// The plan of one thread of a portfolio. The first keeps this one. The second does the
    /// opposite where it may, since raw speed wins on just the models where learning does not.
    pub fn for_member(self, member: usize) -> Self {
        let seed = self.seed.wrapping_add(member as u64);
        match member {
            0 => self,
            1 if self.learns && self.is_automatic() => {
                Self { learns: false, restarts: Restarts::Never, seed, ..self }
            }
            1 if !self.learns => Self {
                learns: true,
                obedience: Obedience::EveryOtherRun,
                restarts: OWN_RESTARTS,
                seed,
                ..self
            },
            _ => {
                let restarts = Restarts::Luby([30, 500, 100][member % 3]);
                Self { learns: true, obedience: Obedience::Never, restarts, seed, noisy: true, ..self }
            }
        }
    }
}
