use super::Part;
use crate::domains::{Conflict, Domains};
use crate::propagation::{DeadEnd, Propagator, Setup, Status};
use crate::variables::Atom;

/// A part of a named constraint that holds only while its switch is on, so that a search can
/// tell which names a refutation needs.
#[derive(Clone)]
pub(super) struct Switched {
    pub switch: Atom,
    pub part: Part,
}

impl Propagator for Switched {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        match &mut self.part {
            Part::Fact(atom) => setup.declare(atom.var()),
            Part::Propagator(propagator) => propagator.attach(setup),
        }
        setup.watch_true(self.switch);
        setup.wrap_replacements(|part| Box::new(Self { switch: self.switch, part: Part::Propagator(part) }));
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        if !domains.is_true(self.switch) {
            return Ok(Status::Fixpoint);
        }
        domains.history.guard = Some(self.switch);
        let outcome = match &mut self.part {
            Part::Fact(atom) => {
                domains.because(|_, _| {});
                domains.enforce(*atom).map(|_| Status::Entailed)
            }
            Part::Propagator(propagator) => propagator.propagate(domains),
        };
        domains.history.guard = None;
        outcome
    }

    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        if let Part::Propagator(propagator) = &mut self.part {
            propagator.explain(dead_end);
        }
        dead_end.blame(self.switch);
    }
}
