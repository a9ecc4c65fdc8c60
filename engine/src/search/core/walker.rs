//! Which of the two walks takes the next step, and changing from one to the other.

use super::depth_first;
use super::dive::Dive;
use super::gauge::Gauge;
use super::pace::{Mark, Pace};
use super::plan::{Learns, Obedience};
use super::tree::{Phase, Step, Tree};
use crate::propagation::Stopped;
use crate::variables::Atom;

/// After this many solutions there is more to list than to learn.
const PLENTIFUL: u64 = 100;

#[derive(Clone, Default)]
pub(super) struct Walker {
    /// Present while the search learns.
    dive: Option<Box<Dive>>,
    /// The nogoods, while a plain walk has its turn.
    resting: Option<Box<Dive>>,
    /// The decisions of the plain walk, while learning has its turn and is free to go elsewhere.
    parked: Vec<Step>,
    /// How many steps of the path were assumed.
    assumed: usize,
    /// Whether other questions will be asked at this root.
    keeps_root: bool,
    pace: Option<Pace>,
    /// The network's count of work at the root.
    began: u64,
}

impl Walker {
    /// Sets out from the root, which is at a fixpoint.
    #[inline]
    pub fn begin(&mut self, tree: &mut Tree) {
        let adapts = tree.plan.learns == Learns::WhileItPays;
        let is_free = tree.plan.obedience != Obedience::Always;
        let favours_plain = is_free && tree.stages.has_impacts();
        let learns = if adapts { is_free && !favours_plain } else { tree.plan.learns != Learns::Never };
        if adapts {
            self.began = tree.network.interrupt.work();
            let pace =
                if favours_plain { Pace::favouring_plain() } else { Pace::new(learns, tree.projecting) };
            (self.pace, tree.gauge) = (Some(pace), Some(Gauge::default()));
        }
        if learns {
            self.start_learning(tree);
        } else if adapts || self.keeps_root {
            depth_first::retrace(tree);
        } else {
            (tree.base, tree.phase) = (tree.root, Phase::Descend);
            tree.schedule_restart(false);
        }
    }

    /// Forgets the search, whose levels are gone.
    #[inline]
    pub fn reset(&mut self, tree: &mut Tree) {
        if self.dive.is_some() {
            tree.network.domains.set_recording(false);
        }
        *self = Self::default();
        tree.gauge = None;
    }

    /// Turns to the subtree below `assumptions`.
    pub fn ask(&mut self, tree: &mut Tree, assumptions: &[Atom]) {
        tree.path.clear();
        tree.path.extend(assumptions.iter().copied().map(Step::closed));
        tree.ahead.clear();
        self.parked.clear();
        (self.assumed, self.keeps_root, tree.committed) = (assumptions.len(), true, false);
        match (tree.phase, &mut self.dive) {
            (Phase::Refuted, Some(dive)) => dive.return_to_root(tree),
            (Phase::Model | Phase::Root | Phase::Refuted, _) => {}
            (_, Some(dive)) => {
                dive.return_to_path(tree);
                tree.phase = Phase::Infer;
            }
            _ if tree.plan.learns == Learns::Always => self.start_learning(tree),
            _ => depth_first::retrace(tree),
        }
    }

    /// Takes one step from a node that is neither a solution nor the end.
    #[inline]
    pub fn step(&mut self, tree: &mut Tree) -> Result<(), Stopped> {
        if tree.phase == Phase::Descend && self.pace.as_ref().is_some_and(|pace| pace.is_due(self.now(tree)))
        {
            self.change_turns(tree);
            return Ok(());
        }
        match tree.phase {
            _ if self.dive.is_some() => self.step_learning(tree),
            Phase::Descend => depth_first::descend(tree),
            Phase::Backtrack => depth_first::backtrack(tree),
            _ => depth_first::infer(tree),
        }
    }

    fn step_learning(&mut self, tree: &mut Tree) -> Result<(), Stopped> {
        let Some(dive) = &mut self.dive else { return Ok(()) };
        let goes_on = match tree.phase {
            Phase::Descend => return dive.descend(tree),
            Phase::Backtrack => {
                dive.backtrack(tree)?;
                let plentiful = tree.phase == Phase::Infer && tree.statistics.solutions >= PLENTIFUL;
                !(plentiful && tree.plan.learns == Learns::UntilSolutionsArePlentiful)
            }
            _ => dive.infer(tree)?,
        };
        if !goes_on {
            (self.pace, tree.gauge) = (None, None);
            self.stop_learning(tree);
        }
        Ok(())
    }

    #[inline]
    fn now(&self, tree: &Tree) -> Mark {
        let leaves = tree.statistics.failures + tree.statistics.solutions;
        Mark { work: tree.network.interrupt.work() - self.began, leaves }
    }

    #[cold]
    fn change_turns(&mut self, tree: &mut Tree) {
        let (now, was_learning) = (self.now(tree), self.dive.is_some());
        let covered = tree.gauge.replace(Gauge::default()).map_or(0.0, |gauge| gauge.covered);
        self.pace.iter_mut().for_each(|pace| pace.change(was_learning, covered, now));
        if was_learning {
            return self.stop_learning(tree);
        }
        tree.path.extend(tree.ahead.drain(..).rev());
        if tree.committed {
            tree.drop_indistinct_steps();
        } else {
            self.parked = tree.path.split_off(self.assumed);
        }
        self.start_learning(tree);
    }

    fn start_learning(&mut self, tree: &mut Tree) {
        tree.network.pop_to(tree.root);
        self.resting.iter_mut().for_each(|dive| dive.learner.resume(&mut tree.network));
        self.dive = self.resting.take().or_else(|| Some(Dive::begin(&mut tree.network)));
        (tree.base, tree.phase) = (tree.root, Phase::Infer);
        tree.schedule_restart(true);
    }

    fn stop_learning(&mut self, tree: &mut Tree) {
        self.resting = self.dive.take();
        if let Some(dive) = &mut self.resting {
            dive.return_to_root(tree);
            dive.learner.suspend(&mut tree.network);
        }
        if !tree.committed {
            tree.path.append(&mut self.parked);
        }
        depth_first::retrace(tree);
    }

    /// Leaves the current solution, and all that count as the same.
    #[inline]
    pub fn pass_solution(&mut self, tree: &mut Tree) {
        if let Some(dive) = &self.dive {
            dive.enter_solution(tree);
        }
        tree.drop_indistinct_steps();
        (tree.committed, tree.phase) = (true, Phase::Backtrack);
        if tree.statistics.solutions == PLENTIFUL && tree.statistics.failures < PLENTIFUL * PLENTIFUL {
            let (now, learning) = (self.now(tree), self.dive.is_some());
            self.pace.iter_mut().for_each(|pace| pace.give_way(learning, now));
        }
    }

    /// Takes in the tree's new bound.
    pub fn heed_bound(&self, tree: &mut Tree) {
        match (tree.phase, &self.dive) {
            (Phase::Solved | Phase::Descend, Some(_)) => tree.phase = Phase::Infer,
            (Phase::Solved, None) => tree.phase = Phase::Backtrack,
            _ => {}
        }
    }

    /// Gives away the largest subtree that is still to be searched, as the decisions that lead to it.
    pub fn split(&mut self, tree: &mut Tree) -> Option<Vec<Atom>> {
        if let Some(dive) = &self.dive {
            dive.pin_next_decision(tree);
        }
        let place = tree.path.iter().position(|step| step.alternative.is_some())?;
        let atom = Some(tree.path[place].atom)
            .filter(|&atom| !tree.projecting || tree.stages.distinguishes(atom))?;
        (tree.path[place].alternative, tree.committed) = (None, true);
        Some(tree.path[..place].iter().map(|step| step.atom).chain([!atom]).collect())
    }

    /// Whether the current node is that of the assumptions, at a fixpoint.
    pub fn has_assumed_all(&self, tree: &Tree) -> bool {
        let is_there = if self.dive.is_some() { tree.depth() >= self.assumed } else { tree.ahead.is_empty() };
        is_there && tree.phase == Phase::Descend
    }

    /// The assumptions that a refutation took, if learning knows.
    pub fn assumptions_to_blame(&mut self, tree: &mut Tree) -> Option<Vec<Atom>> {
        self.dive.as_mut()?.steps_to_blame(tree)
    }
}
