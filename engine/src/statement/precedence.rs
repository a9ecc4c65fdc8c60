use smallvec::SmallVec;

use crate::variables::{Atom, IntVar};

/// `before ≤ after`, wherever all the conditions hold.
pub(crate) struct Precedence {
    pub before: IntVar,
    pub after: IntVar,
    pub conditions: SmallVec<[Atom; 1]>,
    /// Whether it follows from a constraint with a propagator of its own.
    pub is_implied: bool,
}

impl Precedence {
    pub fn vars(&self) -> impl Iterator<Item = IntVar> {
        self.conditions.iter().map(|condition| condition.var()).chain([self.before, self.after])
    }
}
