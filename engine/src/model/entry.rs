//! A claim as a model holds it.

use std::panic::Location;

use smallvec::SmallVec;

use crate::statement::{Opaque, Shared, Spelling, Values};
use crate::variables::{Atom, IntVar};

/// Where a statement came from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    pub location: &'static Location<'static>,
    /// The place of its constraint's name among the model's names.
    pub name: Option<u32>,
}

#[derive(Clone)]
pub(crate) struct Entry {
    pub claim: Shared,
    /// The claim has to hold only where all of these do.
    pub conditions: SmallVec<[Atom; 1]>,
    pub origin: Origin,
}

impl Entry {
    pub fn is_opaque(&self) -> bool {
        self.claim.downcast::<Opaque>().is_some()
    }

    pub fn applies(&self, values: Values<'_>) -> bool {
        self.conditions.iter().all(|&condition| values.is(condition))
    }

    pub fn holds(&self, values: Values<'_>) -> bool {
        !self.applies(values) || self.claim.holds(values)
    }

    /// Visits the variables, each with whether its value is used, and not only an atom about it.
    /// Those of a user's propagator are not among them.
    pub fn each_var(&self, mut visit: impl FnMut(IntVar, bool)) {
        self.conditions.iter().for_each(|condition| visit(condition.var(), false));
        self.claim.each_var(visit);
    }

    pub fn spell(&self, spelling: &Spelling<'_>) -> String {
        let claim = self.claim.spell(spelling);
        if self.conditions.is_empty() {
            return claim;
        }
        format!("{} ⇒ {claim}", spelling.atoms(&self.conditions, " ∧ "))
    }
}
