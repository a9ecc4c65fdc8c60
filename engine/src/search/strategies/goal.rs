//! Which strategy serves each call of a solver.

use super::list;
use super::optimize::Optimizer;
use crate::propagation::Stopped;
use crate::search::core::Core;

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) enum Goal {
    One,
    /// Every solution, under a limit of one.
    OneOfAll,
    All,
    Count,
    Optimum,
}

impl Goal {
    /// Whether no solution may be missed.
    pub fn is_exhaustive(self) -> bool {
        matches!(self, Self::All | Self::Count)
    }
}

/// A goal, and how far one core has come towards it.
#[derive(Clone, Debug)]
pub(in crate::search) struct Pursuit {
    pub goal: Goal,
    pub optimizer: Option<Optimizer>,
}

impl Pursuit {
    /// Starts a new search on `core`. The variables that tell solutions apart matter to a search for
    /// one solution only if the user `chose` them.
    #[inline]
    pub fn start(goal: Goal, core: &mut Core, chose: bool) -> Self {
        let optimizer = Optimizer::new(&core.aim().costs).filter(|_| goal == Goal::Optimum);
        core.start(goal.is_exhaustive() || chose && optimizer.is_none());
        if !goal.is_exhaustive() {
            core.follow_hints();
        }
        Self { goal, optimizer }
    }

    /// Goes on to the next solution that the goal asks for. False if there is none.
    #[inline]
    pub fn next(&mut self, core: &mut Core) -> Result<bool, Stopped> {
        match &mut self.optimizer {
            Some(optimizer) => optimizer.improve(core),
            None => list::next(core),
        }
    }
}
