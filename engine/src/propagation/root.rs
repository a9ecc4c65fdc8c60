//! The life of a network's nogoods, which hold from a root level up.

use super::{Lemma, Network};

/// A cycle that creeps at the root must not fill the memory with its steps.
const MOST_LEMMAS: usize = 1 << 16;

impl Network {
    /// Makes the next search owe nothing to the conflicts of earlier ones. No level is open.
    pub fn start_afresh(&mut self) {
        self.conflicts.fill(0);
        self.clauses.rewatch();
    }

    /// Drops any nogoods, and starts a log for new ones that take this fixpoint for granted.
    pub fn begin_nogoods(&mut self) {
        self.forget_nogoods();
        self.root = self.domains.level();
        self.clauses.admit_nogoods(self.root);
        self.domains.set_recording(true);
        self.domains.history.forget_blame();
    }

    /// Leaves only the model's clauses. Undoing the nogoods' root does that too.
    #[cold]
    pub fn forget_nogoods(&mut self) {
        (self.parked, self.root) = (None, 0);
        self.clauses.forget_nogoods(&self.domains);
    }

    /// Empties the log, at the root.
    pub fn forget_history(&mut self) {
        self.clauses.hear(&mut self.domains);
        if let Some(lemmas) = &mut self.lemmas {
            let facts = self.domains.history.entries.iter().map(|entry| Lemma::from_iter([entry.atom]));
            lemmas.extend(facts.take(MOST_LEMMAS.saturating_sub(lemmas.len())));
        }
        self.domains.forget_history();
    }

    /// Sets the nogoods aside and stops the log, at the root.
    pub fn park_nogoods(&mut self) {
        self.forget_history();
        self.domains.set_recording(false);
        if self.parked.is_none() {
            self.parked = Some(Box::new(self.clauses.clone()));
            self.clauses.forget_nogoods(&self.domains);
        }
    }

    /// Brings back the nogoods that were set aside, at their root.
    pub fn unpark_nogoods(&mut self) {
        if let Some(parked) = self.parked.take() {
            self.clauses = *parked;
            self.clauses.catch_up(&self.domains);
        }
    }
}
