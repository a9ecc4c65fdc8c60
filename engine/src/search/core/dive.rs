//! The learning search: conflict-driven, below the decisions of the path.
//!
//! The path is assumed, a step to a level, and the search below it jumps about freely. Listing
//! solutions adds each one's decisions to the path and then backtracks along it, so no nogood
//! has to block a solution, and memory does not grow with their number.

use super::plan::{Learns, Obedience};
use super::tree::{Phase, Step, Tree};
use crate::learning::Learner;
use crate::propagation::{Halt, Network, Stopped};
use crate::search::branching::Node;
use crate::variables::Atom;

/// A noisy search turns round one decision in this many.
const NOISE: u64 = 50;

#[derive(Clone, Default)]
pub(super) struct Dive {
    pub learner: Learner,
    /// The decision of each level above the root. Those beyond the current level are stale.
    decisions: Vec<Atom>,
    /// The bound that the root has.
    bound: Option<Atom>,
    /// The step of the path that was last found false.
    denied: Option<Atom>,
}

impl Dive {
    pub fn begin(network: &mut Network) -> Box<Self> {
        let mut dive = Box::<Self>::default();
        dive.learner.begin(network);
        dive
    }

    pub fn return_to_root(&mut self, tree: &mut Tree) {
        self.learner.backjump(&mut tree.network, tree.root);
        self.denied = None;
    }

    /// Undoes the decisions from the first that is not on the path.
    pub fn return_to_path(&mut self, tree: &mut Tree) {
        let shared = tree.path.iter().zip(&self.decisions).take_while(|&(step, &atom)| step.atom == atom);
        self.learner.backjump(&mut tree.network, tree.root + shared.count() as u32);
        self.denied = None;
    }

    /// One propagation, and the nogood if it fails. False if the log outgrew its limit.
    pub fn infer(&mut self, tree: &mut Tree) -> Result<bool, Stopped> {
        match self.propagate(tree) {
            Ok(true) => tree.phase = Phase::Descend,
            Ok(false) => return Ok(false),
            Err(Halt::Stopped(stopped)) => return Err(stopped),
            Err(Halt::Conflict) => {
                tree.statistics.failures += 1;
                let level = tree.network.domains.level();
                self.learner
                    .seek_target(&tree.network, tree.statistics.solutions == 0 && tree.plan.is_patient());
                let learnt = Halt::survived(self.learner.learn(&mut tree.network));
                if !learnt.inspect_err(|_| self.return_to_root(tree))? {
                    tree.phase = Phase::Refuted;
                    return Ok(true);
                }
                if let Some(gauge) = &mut tree.gauge {
                    gauge.leave(level, tree.network.domains.level());
                }
                tree.count_node()?;
            }
        }
        Ok(true)
    }

    fn propagate(&mut self, tree: &mut Tree) -> Result<bool, Halt> {
        if let Some(bound) = tree.bound.filter(|&bound| self.bound != Some(bound)) {
            self.bound = Some(bound);
            self.return_to_root(tree);
            tree.network.domains.enforce(bound)?;
        }
        while self.learner.propagate(&mut tree.network)? {
            let at_root = tree.depth() == 0;
            if at_root {
                tree.note_floor();
            }
            if at_root && !tree.inbox.is_empty() {
                tree.network.interrupt.charge(8 * tree.inbox.len() as u32);
                tree.inbox.drain(..).try_for_each(|lemma| self.learner.import(&lemma, &mut tree.network))?;
            } else if !tree
                .relaxation
                .as_mut()
                .map_or(Ok(false), |rows| rows.prune(&mut tree.network, at_root))?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Takes the next step of the path, or below it a decision. With none, the node is a solution.
    pub fn descend(&mut self, tree: &mut Tree) -> Result<(), Stopped> {
        if tree.statistics.failures >= tree.restart_at {
            tree.count_restart(true);
            tree.guide.stride = 0;
            tree.stages.end_opening();
            self.learner.restart(&mut tree.network, tree.root + tree.path.len() as u32);
            if tree.relaxation.is_some() || !tree.inbox.is_empty() {
                tree.phase = Phase::Infer;
                return Ok(());
            }
        }
        if let Some(&Step { atom, .. }) = tree.path.get(tree.depth()) {
            if tree.network.domains.is_false(atom) {
                tree.path.truncate(tree.depth() + 1);
                (self.denied, tree.phase) = (Some(atom), Phase::Backtrack);
            } else {
                self.decide(tree, atom);
            }
        } else if let Some(atom) = self.choose(tree) {
            tree.count_guess()?;
            self.decide(tree, atom);
        } else {
            tree.count_solution();
        }
        Ok(())
    }

    fn decide(&mut self, tree: &mut Tree, atom: Atom) {
        self.decisions.truncate(tree.depth());
        self.decisions.push(atom);
        if let Some(gauge) = &mut tree.gauge {
            gauge.enter(&tree.network.domains, atom);
        }
        self.learner.decide(&mut tree.network, atom).expect("a decision is never false");
        tree.phase = Phase::Infer;
    }

    fn choose(&mut self, tree: &mut Tree) -> Option<Atom> {
        let may_aim = tree.plan.obedience != Obedience::Always && tree.depth() == tree.path.len();
        if may_aim && let Some(atom) = tree.guide.aim(&tree.network.domains) {
            return Some(atom);
        }
        let obeys = match tree.plan.obedience {
            Obedience::Always => true,
            Obedience::EveryOtherRun => tree.statistics.restarts.is_multiple_of(2),
            Obedience::Never => false,
        };
        let in_order = lists_in_order(tree);
        let Tree { network, stages, guide, hints, random, plan, statistics, relaxation, .. } = tree;
        let mut node = Node { network, assigned: &[], random };
        let hinted = hints.as_mut().and_then(|hints| hints.choose(&node, statistics));
        let given = hinted
            .or_else(|| stages.choose_opening(&mut node))
            .or_else(|| relaxation.as_mut()?.choose(node.network))
            .or_else(|| guide.build(&mut node, statistics, true))
            .or_else(|| obeys.then(|| stages.choose_by_user(&mut node))?);
        let atom = match given {
            Some(atom) => atom,
            None => {
                let atom = match self.learner.most_active(node.network) {
                    Some(atom) => guide.lean(atom),
                    None => match guide.build(&mut node, statistics, false) {
                        Some(atom) => atom,
                        None => guide.recall(stages.choose(&mut node, false)?, &node),
                    },
                };
                if plan.noisy && node.random.one_in(NOISE) { !atom } else { atom }
            }
        };
        Some(if in_order { stages.distinguishing_first(&mut node, atom) } else { atom })
    }

    /// Puts the solution on the path, so that backtracking leaves it and all that count as the same.
    pub fn enter_solution(&self, tree: &mut Tree) {
        let (domains, root) = (&tree.network.domains, tree.root);
        let open = |atom| Step { atom, alternative: Some(root) };
        match tree.stages.projected().filter(|_| !lists_in_order(tree)) {
            None => {
                let decisions = &self.decisions[tree.path.len()..tree.depth()];
                tree.path.extend(decisions.iter().copied().map(open));
            }
            Some(projected) => {
                let vars = projected.map(|index| domains.var(index));
                tree.path.extend(vars.map(|var| open(var.is(domains.min(var)))));
            }
        }
        if let Some(gauge) = &mut tree.gauge {
            gauge.leave(domains.level(), domains.level().saturating_sub(1));
        }
    }

    /// Turns to the deepest branch of the path that is still to be searched.
    pub fn backtrack(&mut self, tree: &mut Tree) -> Result<(), Stopped> {
        while tree.path.pop_if(|step| step.alternative.is_none()).is_some() {}
        let Some(step) = tree.path.pop() else {
            tree.phase = Phase::Exhausted;
            return Ok(());
        };
        // The steps that stand for a projected solution were never decisions.
        self.return_to_path(tree);
        // Nor are they all choices.
        if !tree.network.domains.is_true(step.atom) {
            tree.count_node()?;
            tree.path.push(Step::closed(!step.atom));
            tree.phase = Phase::Infer;
        }
        Ok(())
    }

    /// Makes the first free decision a step of the path, if the path has no branch to give away.
    pub fn pin_next_decision(&self, tree: &mut Tree) {
        let is_free = matches!(tree.phase, Phase::Infer | Phase::Descend) && tree.depth() > tree.path.len();
        if is_free && tree.path.iter().all(|step| step.alternative.is_none()) {
            let atom = Some(self.decisions[tree.path.len()]).filter(|&atom| tree.stages.distinguishes(atom));
            tree.path.extend(atom.map(|atom| Step { atom, alternative: Some(tree.root) }));
        }
    }

    /// After a step of the path was found false: that step, and the earlier ones that made it so.
    pub fn steps_to_blame(&mut self, tree: &mut Tree) -> Option<Vec<Atom>> {
        let denied = self.denied?;
        let levels = self.learner.decisions_behind(&mut tree.network, !denied);
        let earlier = levels.into_iter().map(|level| self.decisions[(level - tree.root - 1) as usize]);
        Some(earlier.chain([denied]).collect())
    }
}

/// Whether solutions must come in the branchers' order, as they do in this search's plain turns.
fn lists_in_order(tree: &Tree) -> bool {
    tree.projecting && tree.plan.obedience == Obedience::Always && tree.plan.learns == Learns::WhileItPays
}
