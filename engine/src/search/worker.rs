//! One thread's depth-first search, on an explicit stack.

use super::branching::Stages;
use super::look_ahead::LookAhead;
use super::{Node, Restarts, Search, Statistics};
use crate::model::{Model, ModelError};
use crate::propagation::{Halt, Network, Stopped};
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
    /// The current node is consistent.
    Descend,
    /// The current node is done with.
    Backtrack,
    Exhausted,
}

#[derive(Clone)]
pub(super) struct Worker {
    pub network: Network,
    look_ahead: LookAhead,
    stages: Stages,
    /// Whether the model survives its first propagation, once that is known.
    consistent: Option<bool>,
    seed: u64,
    random: Random,
    restarts: Restarts,
    /// The number of failures at which to restart.
    restart_at: u64,
    path: Vec<Step>,
    depth: u64,
    phase: Phase,
    /// The view that this search minimises.
    cost: Option<IntVar>,
    /// What a solution must satisfy to improve on the last.
    bound: Option<Atom>,
    pub node_limit: u64,
    statistics: Statistics,
}

impl Worker {
    pub fn new(model: &Model, search: &Search) -> Result<Self, ModelError> {
        let (mut network, facts_hold) = model.network(search.inference, search.profile)?;
        let cost = model.objective.map(|objective| objective.cost);
        let stages = Stages::new(
            search.branchers.clone(),
            search.distinct_on.as_deref(),
            cost,
            &mut network.domains,
            search.inference,
        )
        .map_err(ModelError::misuse)?;
        Ok(Self {
            look_ahead: LookAhead::new(search.inference, &mut network.domains),
            network,
            stages,
            consistent: (!facts_hold).then_some(false),
            seed: search.seed,
            random: Random::new(search.seed),
            restarts: search.restarts.unwrap_or(Restarts::Never),
            restart_at: u64::MAX,
            path: Vec::new(),
            depth: 0,
            phase: Phase::Exhausted,
            cost: None,
            bound: None,
            node_limit: u64::MAX,
            statistics: Statistics::default(),
        })
    }

    pub fn statistics(&self) -> Statistics {
        Statistics { propagations: self.network.propagations, ..self.statistics }
    }

    /// Begins a search that owes nothing to earlier ones.
    pub fn start(&mut self, assumptions: &[Atom], cost: Option<IntVar>) -> Result<(), Stopped> {
        self.network.pop_to(0);
        self.path.clear();
        (self.depth, self.phase, self.cost, self.bound) = (0, Phase::Exhausted, cost, None);
        (self.statistics, self.network.propagations) = (Statistics::default(), 0);
        (self.random, self.restart_at) = (Random::new(self.seed), self.restarts.allowance(0));
        self.network.interrupt.poll()?;
        if self.consistent.is_none() {
            self.consistent = Some(Halt::survived(self.look_ahead.at_model(&mut self.network))?);
        }
        self.network.conflicts.fill(0);
        let outcome = self.enter_root(assumptions);
        self.arrive(outcome)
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

    /// Goes on to the next solution, which is then in the domains. False if there is none.
    pub fn advance(&mut self) -> Result<bool, Stopped> {
        loop {
            match self.phase {
                Phase::Exhausted => return Ok(false),
                Phase::Backtrack => self.backtrack()?,
                Phase::Descend => {
                    let mut node = Node {
                        network: &mut self.network,
                        assigned: &self.look_ahead.assigned,
                        random: &mut self.random,
                    };
                    let Some(atom) = self.stages.choose(&mut node, self.cost.is_none()) else {
                        self.leave_solution();
                        return Ok(true);
                    };
                    self.descend(atom)?;
                }
            }
        }
    }

    fn leave_solution(&mut self) {
        self.statistics.solutions += 1;
        self.phase = Phase::Backtrack;
        if let Some(cost) = self.cost {
            self.bound = Some(cost.at_most(self.network.domains.min(cost) - 1));
            return;
        }
        self.restart_at = u64::MAX;
        while let Some(step) = self.path.pop_if(|step| !self.stages.distinguishes(step.atom)) {
            self.depth -= u64::from(step.alternative.is_some());
        }
    }

    fn descend(&mut self, atom: Atom) -> Result<(), Stopped> {
        self.count_node()?;
        let domains = &mut self.network.domains;
        let alternative = (!domains.is_fixed(atom.var())).then_some(domains.level());
        if alternative.is_some() {
            domains.push_level();
            self.depth += 1;
            self.statistics.guesses += 1;
            self.statistics.peak_depth = self.statistics.peak_depth.max(self.depth);
        }
        self.take(Step { atom, alternative })
    }

    fn backtrack(&mut self) -> Result<(), Stopped> {
        while let Some(step) = self.path.pop() {
            let Some(level) = step.alternative else { continue };
            self.depth -= 1;
            if self.statistics.failures >= self.restart_at && level > ROOT {
                return self.restart();
            }
            self.count_node()?;
            self.network.pop_to(level);
            return self.take(Step { atom: !step.atom, alternative: None });
        }
        self.phase = Phase::Exhausted;
        Ok(())
    }

    /// What was refuted at the root stays refuted.
    #[cold]
    fn restart(&mut self) -> Result<(), Stopped> {
        self.statistics.restarts += 1;
        self.restart_at =
            self.statistics.failures.saturating_add(self.restarts.allowance(self.statistics.restarts));
        self.path.truncate(self.path.iter().take_while(|step| step.alternative.is_none()).count());
        self.depth = 0;
        self.network.pop_to(ROOT);
        let outcome = self.bound.map_or(Ok(()), |bound| self.infer(bound));
        self.arrive(outcome)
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
    fn take(&mut self, step: Step) -> Result<(), Stopped> {
        self.path.push(step);
        let outcome = self.infer(step.atom);
        self.arrive(outcome)
    }

    #[inline]
    fn infer(&mut self, atom: Atom) -> Result<(), Halt> {
        self.network.domains.enforce(atom)?;
        if let Some(bound) = self.bound {
            self.network.domains.enforce(bound)?;
        }
        self.look_ahead.after(&mut self.network, atom)
    }

    #[inline]
    fn arrive(&mut self, outcome: Result<(), Halt>) -> Result<(), Stopped> {
        let survived = Halt::survived(outcome)?;
        self.statistics.failures += u64::from(!survived);
        self.phase = if survived { Phase::Descend } else { Phase::Backtrack };
        Ok(())
    }
}
