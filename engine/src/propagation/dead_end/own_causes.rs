//! Explains the entries that the domains log for reasons of their own.

use super::{DeadEnd, Fact};
use crate::domains::Cause;
use crate::variables::{Atom, Relation};

impl DeadEnd<'_> {
    /// Explains the causes that need no propagator.
    pub(in crate::propagation) fn blame_for(&mut self, cause: Cause, goal: Option<Atom>) {
        // These causes list atoms that were true, so the assumption has no part in them.
        self.assumed = None;
        let history = &self.domains.history;
        match (cause, goal) {
            (Cause::Stated { start, end }, _) => {
                history.stated[start as usize..end as usize].iter().for_each(|&atom| self.blame(atom));
                if let (None, Some(denied)) = (goal, history.denied) {
                    self.blame(denied);
                }
            }
            // Where conflicts care little about order, bounds would only hide which values matter.
            (Cause::BoundsMet, Some(goal)) if !self.domains.is_ordered(goal.index()) => {
                let narrowings = history.narrowings(goal.index());
                self.blame.facts.extend(narrowings.map(|(origin, entry)| Fact { atom: entry.atom, origin }));
            }
            (Cause::BoundsMet, Some(goal)) => {
                let value = history.entries[self.position as usize].atom.value;
                for bound in [goal.var().at_least(value), goal.var().at_most(value)] {
                    self.blame_past(bound);
                }
            }
            (Cause::SkippedHoles, Some(goal)) => {
                let asked = history.entries[self.position as usize - 1];
                let side = history.entries[self.position as usize].atom.side();
                let start = match asked.atom.relation() {
                    Relation::IsNot => Atom::new(
                        goal.model(),
                        goal.index(),
                        Relation::bound(side),
                        asked.before.bounds[side],
                    ),
                    _ => asked.atom,
                };
                self.blame_past(start);
                let matters = |value| start.holds_for(value) && !goal.holds_for(value);
                if asked.atom.relation() == Relation::IsNot && matters(asked.atom.value) {
                    self.blame.facts.push(Fact { atom: asked.atom, origin: self.position - 1 });
                }
                let (from, to) = (start.value, history.entries[self.position as usize].atom.value);
                let passed = if side == 0 { (from, to) } else { (-to, -from) };
                self.blame_holes(goal.index(), passed, self.position - 1, matters);
            }
            _ => {}
        }
    }
}
