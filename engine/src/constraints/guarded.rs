//! Posting a propagator under a condition.

use crate::propagation::Conditional;
use crate::{Atom, Constraint, Model, ModelError, Propagator};

pub(super) trait PostUnder: Propagator + Clone {
    /// Posts this, to hold always or wherever `condition` does.
    fn post_under(self, condition: Option<Atom>, model: &mut Model) -> Result<(), ModelError> {
        let Some(condition) = condition else { return self.post(model) };
        match declared_truth(model, condition)? {
            Some(true) => self.post(model),
            Some(false) => Ok(()),
            None => Conditional::new(&[condition], self).post(model),
        }
    }
}

impl<P: Propagator + Clone> PostUnder for P {}

/// The truth of `atom`, if its variable was declared with one value.
pub(super) fn declared_truth(model: &Model, atom: Atom) -> Result<Option<bool>, ModelError> {
    let (min, max) = model.bounds(atom.var())?;
    Ok((min == max).then(|| atom.holds_for(min)))
}
