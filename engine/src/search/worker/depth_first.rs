//! Chronological backtracking: a decision, and when that is done with, its opposite.

use super::{Phase, ROOT, Step, Worker};
use crate::propagation::{Halt, Stopped};
use crate::search::Node;
use crate::variables::Atom;

impl Worker {
    /// Takes the next decision. True if there is none, which makes this node a solution.
    #[inline]
    pub(super) fn descend(&mut self) -> Result<bool, Stopped> {
        let mut node = Node {
            network: &mut self.network,
            assigned: &self.look_ahead.assigned,
            random: &mut self.random,
        };
        let Some(atom) = self.stages.choose(&mut node, self.cost.is_none()) else {
            self.leave_solution();
            return Ok(true);
        };
        // Assigning a variable its last value is no choice, so it is no node at any level.
        let is_choice = !self.network.domains.is_fixed(atom.var());
        if is_choice {
            self.count_guess()?;
        }
        self.take(atom, is_choice).map(|()| false)
    }

    fn leave_solution(&mut self) {
        self.phase = Phase::Backtrack;
        if let Some(cost) = self.cost() {
            return self.beat(cost);
        }
        self.restart_at = u64::MAX;
        while self.path.pop_if(|step| !self.stages.distinguishes(step.atom)).is_some() {}
    }

    #[inline]
    pub(super) fn backtrack(&mut self) -> Result<(), Stopped> {
        while let Some(step) = self.path.pop() {
            let Some(level) = step.alternative else { continue };
            if self.statistics.failures >= self.restart_at && level > self.base {
                return self.restart();
            }
            self.count_node()?;
            self.network.pop_to(level);
            return self.take(!step.atom, false);
        }
        self.phase = Phase::Exhausted;
        Ok(())
    }

    /// What was refuted before the first open decision stays refuted.
    #[cold]
    fn restart(&mut self) -> Result<(), Stopped> {
        self.count_restart();
        self.path.truncate(self.path.iter().take_while(|step| step.alternative.is_none()).count());
        self.network.pop_to(self.base);
        let outcome = self.bound.map_or(Ok(()), |bound| self.infer(bound));
        self.arrive(outcome)
    }

    /// Walks the path from the root, as far as it is consistent.
    pub(super) fn retrace(&mut self) -> Result<(), Stopped> {
        self.network.pop_to(ROOT);
        self.stop_learning();
        // Starting again would lose the path's place in the tree.
        self.restart_at = u64::MAX;
        // The root is kept as it is, for the next subtree.
        self.network.domains.push_level();
        (self.base, self.phase) = (ROOT + 1, Phase::Descend);
        for step in std::mem::take(&mut self.path) {
            if self.phase == Phase::Descend {
                self.take(step.atom, step.alternative.is_some())?;
            }
        }
        Ok(())
    }

    #[inline]
    fn take(&mut self, atom: Atom, has_alternative: bool) -> Result<(), Stopped> {
        self.path.push(Step { atom, alternative: has_alternative.then_some(self.network.domains.level()) });
        if has_alternative {
            self.network.domains.push_level();
        }
        let outcome = self.infer(atom);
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
