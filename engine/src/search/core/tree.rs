//! Where a search stands: the path of decisions to its current node, and all that both ways of
//! walking share.

use super::gauge::Gauge;
use super::guide::Guide;
use super::hints::Hints;
use super::look_ahead::LookAhead;
use super::plan::Plan;
use crate::propagation::{Lemma, Network, Stopped};
use crate::random::Random;
use crate::relaxation::Relaxation;
use crate::search::branching::Stages;
use crate::search::outcome::Statistics;
use crate::variables::{Atom, IntVar};

/// The work of a node, besides its propagation.
const NODE_WORK: u32 = 16;

/// A decision on the way from the root to the current node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub atom: Atom,
    /// The level to return to for the opposite branch, while that is still to be searched.
    pub alternative: Option<u32>,
}

impl Step {
    pub fn closed(atom: Atom) -> Self {
        Self { atom, alternative: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    /// The propagation that all searches share is unfinished.
    Model,
    /// The root's is.
    Root,
    /// The current node's is.
    Infer,
    /// The current node is at a fixpoint, and yet to be explored.
    Descend,
    /// The current node is a solution.
    Solved,
    /// The current node is done with.
    Backtrack,
    /// There is nothing more under the assumptions.
    Exhausted,
    /// There is nothing more below the root, whatever is assumed.
    Refuted,
}

#[derive(Clone)]
pub(super) struct Tree {
    pub network: Network,
    pub look_ahead: LookAhead,
    pub stages: Stages,
    pub plan: Plan,
    pub guide: Guide,
    /// Present until the first restart, if the model has a hint.
    pub hints: Option<Hints>,
    pub random: Random,
    /// Present while something steers by it.
    pub gauge: Option<Gauge>,
    pub relaxation: Option<Box<Relaxation>>,
    /// What other searches have proved, until this one is next at its root.
    pub inbox: Vec<Lemma>,
    /// A cost, and its least value at the root.
    pub watched: Option<IntVar>,
    pub floor: i64,
    pub phase: Phase,
    /// The assumptions, and then decisions.
    pub path: Vec<Step>,
    /// The steps that a depth-first walk has yet to take again, last first.
    pub ahead: Vec<Step>,
    /// Whether the path holds what must not be lost: which solutions or subtrees were given out.
    pub committed: bool,
    /// Whether the variables that tell solutions apart matter.
    pub projecting: bool,
    /// The level of what holds throughout a search, and so for all its nogoods.
    pub root: u32,
    /// The level to which a depth-first walk restarts.
    pub base: u32,
    /// What holds from now on, although the root may not have it yet.
    pub bound: Option<Atom>,
    /// The number of failures at which to restart.
    pub restart_at: u64,
    pub node_limit: u64,
    pub statistics: Statistics,
}

impl Tree {
    pub fn new(network: Network, look_ahead: LookAhead, stages: Stages, plan: Plan) -> Self {
        Self {
            network,
            look_ahead,
            stages,
            plan,
            guide: Guide::default(),
            hints: None,
            random: Random::new(plan.seed),
            gauge: None,
            relaxation: None,
            inbox: Vec::new(),
            watched: None,
            floor: i64::MIN,
            phase: Phase::Refuted,
            path: Vec::new(),
            ahead: Vec::new(),
            committed: false,
            projecting: false,
            root: 0,
            base: 0,
            bound: None,
            restart_at: u64::MAX,
            node_limit: u64::MAX,
            statistics: Statistics::default(),
        }
    }

    /// Readies all but the domains for a new search.
    #[inline]
    pub fn reset(&mut self, projecting: bool) {
        self.path.clear();
        self.ahead.clear();
        self.inbox.clear();
        self.look_ahead.abandon();
        self.stages.forget();
        (self.relaxation, self.network.lemmas, self.watched, self.floor) = (None, None, None, i64::MIN);
        (self.phase, self.root, self.bound) = (Phase::Model, 1, None);
        (self.committed, self.projecting) = (false, projecting);
        (self.guide, self.hints, self.random) = (Guide::default(), None, Random::new(self.plan.seed));
        (self.statistics, self.network.propagations) = (Statistics::default(), 0);
        (self.look_ahead.checks, self.network.domains.checks) = (0, 0);
    }

    /// At the root.
    #[inline]
    pub fn note_floor(&mut self) {
        if let Some(cost) = self.watched {
            self.floor = self.network.domains.min(cost);
        }
    }

    /// The levels above the root.
    pub fn depth(&self) -> usize {
        (self.network.domains.level() - self.root) as usize
    }

    /// Drops the last steps while they only choose among solutions that count as one.
    pub fn drop_indistinct_steps(&mut self) {
        while self.path.pop_if(|step| !self.stages.distinguishes(step.atom)).is_some() {}
    }

    #[inline]
    pub fn count_node(&mut self) -> Result<(), Stopped> {
        if self.statistics.nodes >= self.node_limit {
            return Err(Stopped::NodeLimit);
        }
        self.statistics.nodes += 1;
        self.network.interrupt.tick(NODE_WORK)
    }

    #[inline]
    pub fn count_guess(&mut self) -> Result<(), Stopped> {
        self.count_node()?;
        self.statistics.guesses += 1;
        let depth = self.network.domains.level() + 1 - self.base;
        self.statistics.peak_depth = self.statistics.peak_depth.max(depth.into());
        Ok(())
    }

    #[inline]
    pub fn count_solution(&mut self) {
        self.statistics.solutions += 1;
        self.phase = Phase::Solved;
    }

    pub fn count_restart(&mut self, learning: bool) {
        self.statistics.restarts += 1;
        self.hints = None;
        self.schedule_restart(learning);
    }

    #[inline]
    pub fn schedule_restart(&mut self, learning: bool) {
        let allowance = self.plan.restarts(learning).allowance(self.statistics.restarts);
        let due = self.statistics.failures.saturating_add(allowance);
        self.restart_at = self.hints.as_ref().map_or(due, |hints| hints.until);
    }
}
