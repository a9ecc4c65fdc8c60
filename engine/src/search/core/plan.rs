//! What the settings of a search come to, and how threads vary it.

use crate::propagation::Inference;
use crate::search::restarts::Restarts;
use crate::search::settings::Search;

/// The restarts of a learning search that makes its own choices.
const OWN_RESTARTS: Restarts = Restarts::Luby(100);

/// Runs of this many failures are long enough to build on the most that has held in them.
const PATIENT_RUN: u64 = 1000;

/// When a search learns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Learns {
    Never,
    Always,
    UntilSolutionsArePlentiful,
    WhileItPays,
}

/// When a learning search follows the user's branchers. Otherwise it follows recent conflicts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Obedience {
    Always,
    EveryOtherRun,
    Never,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    inference: Inference,
    pub learns: Learns,
    pub obedience: Obedience,
    /// Those that were asked for.
    restarts: Option<Restarts>,
    pub seed: u64,
    /// Whether a few decisions are turned round at random, to part ways with other threads.
    pub noisy: bool,
}

impl Plan {
    pub fn new(search: &Search) -> Self {
        let obedience = match (search.branchers.is_empty(), search.free) {
            (true, _) => Obedience::Never,
            (false, true) => Obedience::EveryOtherRun,
            (false, false) => Obedience::Always,
        };
        let learns = match search.inference {
            Inference::Learning => Learns::Always,
            Inference::Adaptive => Learns::WhileItPays,
            Inference::Auto if obedience != Obedience::Always => Learns::UntilSolutionsArePlentiful,
            _ => Learns::Never,
        };
        let Search { inference, restarts, seed, .. } = *search;
        Self { inference, learns, obedience, restarts, seed, noisy: false }
    }

    pub fn learning(seed: u64) -> Self {
        Self::new(&Search::new().inference(Inference::Learning).seed(seed))
    }

    /// Whether how to search is left to the solver.
    pub fn is_free(self) -> bool {
        self.inference == Inference::Adaptive && self.obedience != Obedience::Always
    }

    pub fn restarts(self, learning: bool) -> Restarts {
        let own_choices = learning && self.obedience != Obedience::Always;
        self.restarts.unwrap_or(if own_choices { OWN_RESTARTS } else { Restarts::Never })
    }

    /// Whether the restarts that were asked for are rare.
    pub fn is_patient(self) -> bool {
        self.restarts.is_some_and(|restarts| (PATIENT_RUN..u64::MAX).contains(&restarts.allowance(0)))
    }

    pub fn allows_portfolio(self) -> bool {
        matches!(self.inference, Inference::Adaptive | Inference::Auto | Inference::Learning)
    }

    /// The plan of one thread of a portfolio. The first keeps this one. The second does the
    /// opposite where it may, since raw speed wins on just the models where learning does not.
    pub fn for_member(self, member: usize) -> Self {
        let varied = Self { learns: Learns::Always, seed: self.seed.wrapping_add(member as u64), ..self };
        let (may_choose, obeys) =
            (self.inference != Inference::Learning, self.obedience == Obedience::Always);
        match member {
            0 if may_choose && !obeys => varied,
            0 => self,
            1 if may_choose && !obeys => {
                Self { learns: Learns::Never, restarts: Some(Restarts::Never), ..varied }
            }
            1 if may_choose => {
                Self { obedience: Obedience::EveryOtherRun, restarts: Some(OWN_RESTARTS), ..varied }
            }
            _ => {
                let restarts = Some(Restarts::Luby([30, 500, 100][member % 3]));
                Self { obedience: Obedience::Never, restarts, noisy: true, ..varied }
            }
        }
    }
}
