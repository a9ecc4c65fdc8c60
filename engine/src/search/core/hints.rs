//! Trying the model's hint before any other decision.

use std::sync::Arc;

use crate::search::branching::{Node, decides};
use crate::search::outcome::Statistics;
use crate::variables::Atom;

/// The dead ends that a hint is allowed. Then the search restarts, so a bad hint costs little.
const PATIENCE: u64 = 100;

#[derive(Clone, Debug)]
pub(super) struct Hints {
    atoms: Arc<[Atom]>,
    /// The first that may be undecided, as of this many dead ends and solutions.
    next: usize,
    leaves: u64,
    /// The number of failures at which to give up.
    pub until: u64,
}

impl Hints {
    pub fn new(atoms: &Arc<[Atom]>, statistics: &Statistics) -> Option<Self> {
        let until = statistics.failures + PATIENCE;
        (!atoms.is_empty()).then(|| Self { atoms: atoms.clone(), next: 0, leaves: 0, until })
    }

    pub fn choose(&mut self, node: &Node<'_>, statistics: &Statistics) -> Option<Atom> {
        let leaves = statistics.failures + statistics.solutions;
        if std::mem::replace(&mut self.leaves, leaves) != leaves {
            self.next = 0;
        }
        self.next += self.atoms[self.next..].iter().take_while(|&&atom| !decides(node, atom)).count();
        self.atoms.get(self.next).copied()
    }
}
