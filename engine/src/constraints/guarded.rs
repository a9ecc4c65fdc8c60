//! Half reification, for any propagator that can tell when its constraint is lost.

use crate::{Atom, Conflict, Constraint, DeadEnd, Domains, Model, ModelError, Propagator, Setup, Status};

/// A propagator that can also judge its constraint without enforcing it.
pub(super) trait Guardable: Propagator + Clone {
    /// Whether the constraint holds, if the domains settle that.
    /// Where this says `false`, [`explain`](Propagator::explain) can say why.
    fn verdict(&mut self, domains: &mut Domains) -> Option<bool>;

    /// Posts this, to hold always or wherever `condition` does.
    fn post_under(self, condition: Option<Atom>, model: &mut Model) -> Result<(), ModelError> {
        let Some(condition) = condition else { return self.post(model) };
        match declared_truth(model, condition)? {
            Some(true) => self.post(model),
            Some(false) => Ok(()),
            None => Guarded { condition, inner: self }.post(model),
        }
    }
}

/// The truth of `atom`, if its variable was declared with one value.
pub(super) fn declared_truth(model: &Model, atom: Atom) -> Result<Option<bool>, ModelError> {
    let (min, max) = model.bounds(atom.var())?;
    Ok((min == max).then(|| atom.holds_for(min)))
}

#[derive(Clone)]
struct Guarded<P> {
    condition: Atom,
    inner: P,
}

impl<P: Guardable> Propagator for Guarded<P> {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.watch_true(self.condition);
        self.inner.attach(setup);
        setup.name("Reified");
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        if domains.is_false(self.condition) {
            return Ok(Status::Entailed);
        }
        if domains.is_true(self.condition) {
            return self.inner.propagate(domains);
        }
        match self.inner.verdict(domains) {
            None => return Ok(Status::Fixpoint),
            Some(false) => _ = domains.enforce(!self.condition)?,
            Some(true) => {}
        }
        Ok(Status::Entailed)
    }

    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        dead_end.blame(self.condition);
        self.inner.explain(dead_end);
    }
}
