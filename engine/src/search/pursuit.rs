//! Which strategy serves each call of a solver.

use std::fmt;
use std::sync::Arc;

use super::core::Core;
use super::portfolio::{Event, Incumbent, Mix, Portfolio};
use super::progress::{Credit, Proved};
use super::strategies::{Optimizer, list};
use crate::compile::Mapping;
use crate::model::Solution;
use crate::propagation::Stopped;

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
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

#[derive(Clone)]
pub(super) enum Way {
    List,
    Optimize(Optimizer),
    Portfolio(Box<Portfolio>),
}

/// A solution, a bound or both, for the caller.
pub(super) struct Report {
    pub solution: Option<Solution>,
    /// The solution's, while optimising.
    pub costs: Option<Vec<i64>>,
    pub proved: Proved,
    pub credit: Credit,
}

/// A goal, and how far one core has come towards it.
#[derive(Clone)]
pub(super) struct Pursuit {
    pub goal: Goal,
    pub way: Way,
}

impl Pursuit {
    /// Starts a new search on `core`. The variables that tell solutions apart matter to a search for
    /// one solution only if the user `chose` them.
    #[inline]
    pub fn start(goal: Goal, core: &mut Core, chose: bool, mix: Option<&Arc<Mix>>) -> Self {
        core.start(goal.is_exhaustive() || chose && goal != Goal::Optimum);
        if goal.is_exhaustive() {
            return Self { goal, way: Way::List };
        }
        core.follow_hints();
        if let Some(&cost) = core.aim().costs.first() {
            core.watch(cost);
        }
        let way = match mix {
            Some(mix) => {
                Way::Portfolio(Box::new(Portfolio::new(mix.clone(), core.aim().costs.clone(), core)))
            }
            None => Optimizer::new(&core.aim().costs).map_or(Way::List, Way::Optimize),
        };
        Self { goal, way }
    }

    /// Goes on to the next solution that the goal asks for, or to a better bound.
    #[inline]
    pub fn next(&mut self, core: &mut Core) -> Result<Event, Stopped> {
        let has_found = match &mut self.way {
            Way::List => list::next(core)?,
            Way::Optimize(optimizer) => optimizer.improve(core)?,
            Way::Portfolio(portfolio) => return portfolio.next(core),
        };
        Ok(if has_found { Event::Solution } else { Event::End })
    }

    pub fn proved(&self, core: &Core) -> Proved {
        match &self.way {
            Way::List => Proved::NOTHING,
            Way::Optimize(optimizer) => optimizer.proved(core),
            Way::Portfolio(portfolio) => portfolio.proved,
        }
    }

    /// The solution that was just found, while optimising.
    pub fn incumbent(&self, core: &Core) -> Option<Arc<Incumbent>> {
        match &self.way {
            Way::Optimize(_) => Some(Arc::new(Incumbent::new(core.domains(), 0, &core.aim().costs))),
            Way::Portfolio(portfolio) if self.goal == Goal::Optimum => portfolio.best.clone(),
            _ => None,
        }
    }

    /// What the latest `event` was.
    #[inline]
    pub fn report(&self, event: Event, core: &Core, mapping: &Mapping) -> Report {
        let (best, credit) = match &self.way {
            Way::Portfolio(portfolio) => (portfolio.best.as_ref(), portfolio.credit),
            _ => (None, Credit::TREE),
        };
        let solution = || {
            best.map_or_else(|| mapping.solution(core.domains()), |best| mapping.solution_of(&best.values))
        };
        Report {
            solution: (event == Event::Solution).then(solution),
            costs: (event == Event::Solution).then(|| Some(self.incumbent(core)?.costs.clone())).flatten(),
            proved: if event == Event::End {
                Proved { rank: usize::MAX, floor: 0 }
            } else {
                self.proved(core)
            },
            credit,
        }
    }
}

impl fmt::Debug for Pursuit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.goal.fmt(f)
    }
}
