//! One thread's search.
//!
//! What is left to search is held as data: the path of decisions to the current node, each
//! with or without its opposite still to come. So a search can pause, hand a subtree to another
//! thread, or change between its two ways of walking: [`depth_first`] and [`dive`].

mod depth_first;
mod dive;
mod plan;

use dive::Dive;
pub(super) use plan::Plan;

use super::branching::Stages;
use super::look_ahead::LookAhead;
use super::{Limits, Search, Statistics};
use crate::model::ModelError;
use crate::propagation::{Halt, Inference, Network, Stopped};
use crate::random::Random;
use crate::variables::{Atom, IntVar};

/// The level of a search's assumptions. Level 0 holds what all searches share.
const ROOT: u32 = 1;

/// A decision on the way from the root to the current node.
#[derive(Clone, Copy, Debug)]
struct Step {
    atom: Atom,
    /// The level to return to for the opposite branch, while that is still to be searched.
    alternative: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    /// The current node is yet to be explored.
    Descend,
    /// The current node is done with.
    Backtrack,
    /// The tree, or the subtree that was handed over, is done with.
    Exhausted,
    /// Nothing below the root is a solution, or a better one.
    Refuted,
}

/// Why [`Worker::advance`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    /// The domains hold a solution.
    Solution,
    /// It reached `pause_at`.
    Paused,
    Exhausted,
}

#[derive(Clone)]
pub(super) struct Worker {
    pub network: Network,
    look_ahead: LookAhead,
    stages: Stages,
    /// Whether the model survives its first propagation, once that is known.
    consistent: Option<bool>,
    pub plan: Plan,
    random: Random,
    /// The number of failures at which to restart.
    restart_at: u64,
    path: Vec<Step>,
    /// The level to which a depth-first search restarts.
    base: u32,
    phase: Phase,
    /// Present while the search learns.
    dive: Option<Box<Dive>>,
    /// The view that this search minimises.
    cost: Option<IntVar>,
    /// What a solution must satisfy to improve on the best so far.
    bound: Option<Atom>,
    node_limit: u64,
    /// The number of nodes at which `advance` returns, so that threads can talk.
    pub pause_at: u64,
    statistics: Statistics,
}

impl Worker {
    /// `cost` is the view that the model minimises.
    pub fn new(
        (mut network, facts_hold): (Network, bool),
        search: &Search,
        cost: Option<IntVar>,
    ) -> Result<Self, ModelError> {
        let (branchers, distinct_on) = (search.branchers.clone(), search.distinct_on.as_deref());
        let stages = Stages::new(branchers, distinct_on, cost, &mut network.domains, search.inference)
            .map_err(ModelError::misuse)?;
        Ok(Self {
            look_ahead: LookAhead::new(search.inference, &mut network.domains),
            network,
            stages,
            consistent: (!facts_hold).then_some(false),
            plan: Plan::new(search),
            random: Random::new(search.seed),
            restart_at: u64::MAX,
            path: Vec::new(),
            base: ROOT,
            phase: Phase::Refuted,
            dive: None,
            cost: None,
            bound: None,
            node_limit: u64::MAX,
            pause_at: u64::MAX,
            statistics: Statistics::default(),
        })
    }

    pub fn statistics(&self) -> Statistics {
        Statistics { propagations: self.network.propagations, ..self.statistics }
    }

    /// Applies the limits, but for that on solutions. Their time starts now.
    pub fn set_limits(&mut self, limits: &Limits) {
        self.network.interrupt.restart(limits.time, limits.cancel.clone());
        self.node_limit = limits.nodes.unwrap_or(u64::MAX);
    }

    /// Makes the searches to come learn, whatever this worker was made for.
    pub fn insist_on_learning(&mut self) {
        self.network.pop_to(0);
        self.look_ahead = LookAhead::new(Inference::Learning, &mut self.network.domains);
        self.consistent = self.consistent.filter(|&consistent| !consistent);
        self.plan = Plan::new(&Search::new().inference(Inference::Learning).free(true));
    }

    /// Begins a search that owes nothing to earlier ones.
    pub fn start(&mut self, assumptions: &[Atom], cost: Option<IntVar>) -> Result<(), Stopped> {
        self.network.pop_to(0);
        self.stop_learning();
        self.path.clear();
        (self.base, self.phase, self.cost, self.bound) = (ROOT, Phase::Refuted, cost, None);
        (self.statistics, self.network.propagations) = (Statistics::default(), 0);
        (self.random, self.restart_at) = (Random::new(self.plan.seed), self.plan.restarts.allowance(0));
        self.network.interrupt.poll()?;
        if self.consistent.is_none() {
            self.consistent = Some(Halt::survived(self.look_ahead.at_model(&mut self.network))?);
        }
        self.network.start_afresh();
        if !Halt::survived(self.enter_root(assumptions))? {
            self.statistics.failures += 1;
            return Ok(());
        }
        self.phase = Phase::Descend;
        if self.plan.learns {
            self.dive = Some(Dive::begin(&mut self.network));
        }
        Ok(())
    }

    fn enter_root(&mut self, assumptions: &[Atom]) -> Result<(), Halt> {
        if self.consistent != Some(true) {
            return Err(Halt::Conflict);
        }
        self.network.domains.push_level();
        for &atom in assumptions {
            self.network.domains.enforce(atom)?;
        }
        self.look_ahead.at_root(&mut self.network)
    }

    fn stop_learning(&mut self) {
        if self.dive.take().is_some() {
            self.network.domains.set_recording(false);
            self.network.forget_nogoods();
        }
    }

    /// Goes on to the next solution.
    pub fn advance(&mut self) -> Result<Progress, Stopped> {
        while self.statistics.nodes < self.pause_at {
            let found = match self.phase {
                Phase::Exhausted | Phase::Refuted => return Ok(Progress::Exhausted),
                _ if self.dive.is_some() => self.step_learning()?,
                Phase::Descend => self.descend()?,
                Phase::Backtrack => self.backtrack().map(|()| false)?,
            };
            if found {
                self.statistics.solutions += 1;
                return Ok(Progress::Solution);
            }
        }
        Ok(Progress::Paused)
    }

    /// Asks for solutions that cost less than `cost` only.
    pub fn beat(&mut self, cost: i64) {
        let bound = self.cost.map(|view| view.at_most(cost - 1));
        self.bound = self.bound.filter(|known| bound.is_none_or(|bound| known.entails(bound))).or(bound);
    }

    /// The cost of the solution in the domains.
    pub fn cost(&self) -> Option<i64> {
        self.cost.map(|view| self.network.domains.min(view))
    }

    /// Gives away the largest subtree that is still to be searched, as the decisions that lead to it.
    pub fn split(&mut self) -> Option<Vec<Atom>> {
        self.pin_next_decision();
        let place = self.path.iter().position(|step| step.alternative.is_some())?;
        let atom = Some(self.path[place].atom)
            .filter(|&atom| self.cost.is_some() || self.stages.distinguishes(atom))?;
        self.path[place].alternative = None;
        Some(self.path[..place].iter().map(|step| step.atom).chain([!atom]).collect())
    }

    /// Turns to the subtree below `decisions`.
    pub fn resume(&mut self, decisions: &[Atom]) -> Result<(), Stopped> {
        if self.phase == Phase::Refuted {
            return Ok(());
        }
        self.path.clear();
        self.path.extend(decisions.iter().map(|&atom| Step { atom, alternative: None }));
        match &mut self.dive {
            Some(dive) => dive.return_to_root(&mut self.network),
            None => return self.retrace(),
        }
        self.phase = Phase::Descend;
        Ok(())
    }

    #[inline]
    fn count_node(&mut self) -> Result<(), Stopped> {
        if self.statistics.nodes >= self.node_limit {
            return Err(Stopped::NodeLimit);
        }
        self.statistics.nodes += 1;
        self.network.interrupt.tick(16)
    }

    #[inline]
    fn count_guess(&mut self) -> Result<(), Stopped> {
        self.count_node()?;
        self.statistics.guesses += 1;
        let depth = self.network.domains.level() + 1 - self.base;
        self.statistics.peak_depth = self.statistics.peak_depth.max(depth.into());
        Ok(())
    }

    fn count_restart(&mut self) {
        self.statistics.restarts += 1;
        let allowance = self.plan.restarts.allowance(self.statistics.restarts);
        self.restart_at = self.statistics.failures.saturating_add(allowance);
    }
}
