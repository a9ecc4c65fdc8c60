//! The learning search: conflict-driven, below the decisions of the path.
//!
//! The path is assumed, a step to a level, and the search below it jumps about freely. Listing
//! solutions adds each one's decisions to the path and then backtracks along it, so no nogood
//! has to block a solution, and memory does not grow with their number.

use super::plan::Obedience;
use super::{Phase, ROOT, Step, Worker};
use crate::domains::Domains;
use crate::learning::Learner;
use crate::propagation::{Halt, Network, Stopped};
use crate::search::Node;
use crate::variables::{Atom, IntVar};

/// After this many solutions there is more to list than to learn.
const PLENTIFUL: u64 = 100;
/// A noisy search turns round one decision in this many.
const NOISE: u64 = 50;

#[derive(Clone, Default)]
pub(super) struct Dive {
    learner: Learner,
    /// The decision of each level above the root. Those beyond the current level are stale.
    decisions: Vec<Atom>,
    /// The bound that the root has.
    bound: Option<Atom>,
    /// The best solution's value of each variable. Decisions lean towards it.
    best: Vec<i64>,
    /// How far below its bound the cost is tried first. It doubles while solutions come easily,
    /// so that a wide objective does not improve one by one.
    stride: i64,
    /// The step of the path that was last found false.
    denied: Option<Atom>,
}

impl Dive {
    pub fn begin(network: &mut Network) -> Box<Self> {
        let mut dive = Box::<Self>::default();
        dive.learner.begin(network);
        dive
    }

    pub fn return_to_root(&mut self, network: &mut Network) {
        self.learner.backjump(network, ROOT);
        self.denied = None;
    }

    fn decide(&mut self, network: &mut Network, atom: Atom) {
        self.decisions.truncate(depth(network));
        self.decisions.push(atom);
        self.learner.decide(network, atom).expect("a decision is never false");
    }

    /// `atom`, or its opposite if the best solution has that.
    fn lean(&self, atom: Atom, cost: Option<IntVar>) -> Atom {
        let guide =
            self.best.get(atom.index()).filter(|_| cost.is_none_or(|cost| !cost.shares_variable(atom.var())));
        if guide.is_none_or(|&value| atom.holds_for(value)) { atom } else { !atom }
    }

    /// The best solution's value for the variable of `atom`, if it is still there.
    fn recall(&self, atom: Atom, domains: &Domains) -> Atom {
        let value = self.best.get(atom.index()).filter(|&&value| domains.contains(atom.var(), value));
        value.map_or(atom, |&value| atom.var().is(value))
    }
}

fn depth(network: &Network) -> usize {
    (network.domains.level() - ROOT) as usize
}

impl Worker {
    /// One propagation, and what follows from it. True at a solution.
    pub(super) fn step_learning(&mut self) -> Result<bool, Stopped> {
        let Some(mut dive) = self.dive.take() else { return Ok(false) };
        let outcome = match self.phase {
            Phase::Backtrack => self.turn(&mut dive),
            _ => self.explore(&mut dive),
        };
        self.dive = Some(dive);
        match outcome? {
            Next::GoOn => Ok(false),
            Next::Solution => Ok(true),
            Next::StopLearning => self.retrace().map(|()| false),
        }
    }

    /// Turns to the deepest branch of the path that is still to be searched.
    fn turn(&mut self, dive: &mut Dive) -> Result<Next, Stopped> {
        while self.path.pop_if(|step| step.alternative.is_none()).is_some() {}
        let Some(step) = self.path.pop() else {
            self.phase = Phase::Exhausted;
            return Ok(Next::GoOn);
        };
        // The steps that stand for a projected solution were never decisions.
        let shared =
            self.path.iter().zip(&dive.decisions).take_while(|&(step, &atom)| step.atom == atom).count();
        dive.learner.backjump(&mut self.network, ROOT + shared as u32);
        // Nor are they all choices.
        if self.network.domains.is_true(step.atom) {
            return Ok(Next::GoOn);
        }
        self.count_node()?;
        self.path.push(Step { atom: !step.atom, alternative: None });
        self.phase = Phase::Descend;
        let plentiful =
            self.plan.is_automatic() && self.cost.is_none() && self.statistics.solutions >= PLENTIFUL;
        Ok(if plentiful { Next::StopLearning } else { Next::GoOn })
    }

    fn explore(&mut self, dive: &mut Dive) -> Result<Next, Stopped> {
        match self.propagate_learning(dive) {
            Ok(true) => {}
            Ok(false) => return Ok(Next::StopLearning),
            Err(Halt::Stopped(stopped)) => return Err(stopped),
            Err(Halt::Conflict) => {
                self.statistics.failures += 1;
                if Halt::survived(dive.learner.learn(&mut self.network))? {
                    self.count_node()?;
                } else {
                    self.phase = Phase::Refuted;
                }
                return Ok(Next::GoOn);
            }
        }
        if self.statistics.failures >= self.restart_at {
            self.count_restart();
            dive.stride = 0;
            dive.learner.backjump(&mut self.network, ROOT + self.path.len() as u32);
        }
        if let Some(&Step { atom, .. }) = self.path.get(depth(&self.network)) {
            if self.network.domains.is_false(atom) {
                self.path.truncate(depth(&self.network) + 1);
                (dive.denied, self.phase) = (Some(atom), Phase::Backtrack);
            } else {
                dive.decide(&mut self.network, atom);
            }
            return Ok(Next::GoOn);
        }
        let Some(atom) = self.aim(dive).or_else(|| self.choose_learning(dive)) else {
            self.keep_solution(dive);
            return Ok(Next::Solution);
        };
        self.count_guess()?;
        dive.decide(&mut self.network, atom);
        Ok(Next::GoOn)
    }

    fn propagate_learning(&mut self, dive: &mut Dive) -> Result<bool, Halt> {
        if let Some(bound) = self.bound.filter(|&bound| dive.bound != Some(bound)) {
            dive.bound = Some(bound);
            dive.return_to_root(&mut self.network);
            self.network.domains.enforce(bound)?;
        }
        dive.learner.propagate(&mut self.network)
    }

    /// The first decision of a run after a solution: a cost well below the bound.
    fn aim(&self, dive: &mut Dive) -> Option<Atom> {
        let own_choices = self.plan.obedience != Obedience::Always;
        let cost = self
            .cost
            .filter(|_| own_choices && dive.stride > 0 && depth(&self.network) == self.path.len())?;
        let (min, max) = (self.network.domains.min(cost), self.network.domains.max(cost));
        dive.stride = dive.stride.min((max - min) / 2);
        (dive.stride > 0).then(|| cost.at_most(max - dive.stride))
    }

    fn choose_learning(&mut self, dive: &mut Dive) -> Option<Atom> {
        let obeys = match self.plan.obedience {
            Obedience::Always => true,
            Obedience::EveryOtherRun => self.statistics.restarts.is_multiple_of(2),
            Obedience::Never => false,
        };
        let mut node = Node { network: &mut self.network, assigned: &[], random: &mut self.random };
        if obeys && let Some(atom) = self.stages.choose_by_user(&mut node) {
            return Some(atom);
        }
        let atom = match dive.learner.most_active(node.network) {
            Some(atom) => dive.lean(atom, self.cost),
            None => dive.recall(self.stages.choose(&mut node, false)?, &node),
        };
        Some(if self.plan.noisy && self.random.one_in(NOISE) { !atom } else { atom })
    }

    fn keep_solution(&mut self, dive: &mut Dive) {
        let domains = &self.network.domains;
        if let Some(cost) = self.cost() {
            dive.stride =
                if dive.best.is_empty() { 0 } else { dive.stride.saturating_mul(2).saturating_add(1) };
            dive.best.clear();
            dive.best.extend(domains.vars.iter().map(|domain| domain.state.min()));
            return self.beat(cost);
        }
        let open = |atom| Step { atom, alternative: Some(ROOT) };
        let assumed = self.path.len();
        match self.stages.projected() {
            None => self.path.extend(dive.decisions[assumed..depth(&self.network)].iter().copied().map(open)),
            Some(projected) => {
                self.path.extend(
                    projected.map(|index| domains.var(index)).map(|var| open(var.is(domains.min(var)))),
                );
            }
        }
        self.phase = Phase::Backtrack;
    }

    /// Makes the first free decision a step of the path, if the path has no branch to give away.
    pub(super) fn pin_next_decision(&mut self) {
        let Some(dive) = &self.dive else { return };
        let is_free = self.phase == Phase::Descend && depth(&self.network) > self.path.len();
        if is_free && self.path.iter().all(|step| step.alternative.is_none()) {
            let atom = Some(dive.decisions[self.path.len()]).filter(|&atom| self.stages.distinguishes(atom));
            self.path.extend(atom.map(|atom| Step { atom, alternative: Some(ROOT) }));
        }
    }

    /// After the subtree below `decisions` was exhausted with no solution: those that it took.
    pub fn decisions_to_blame(&mut self, decisions: &[Atom]) -> Vec<Atom> {
        match (self.phase, &mut self.dive) {
            (Phase::Refuted, _) => Vec::new(),
            (_, Some(dive)) if dive.denied.is_some() => {
                let levels =
                    dive.denied.map(|denied| dive.learner.decisions_behind(&mut self.network, !denied));
                let earlier =
                    levels.into_iter().flatten().map(|level| decisions[(level - ROOT - 1) as usize]);
                earlier.chain(dive.denied).collect()
            }
            _ => decisions.to_vec(),
        }
    }
}

/// What a step of the learning search leads to.
enum Next {
    GoOn,
    Solution,
    StopLearning,
}
