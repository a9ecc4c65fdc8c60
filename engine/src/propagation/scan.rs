//! Clauses as plain checks, for the levels of inference that run one constraint at a time.

use super::{DeadEnd, Priority, Propagator, Setup, Status};
use crate::domains::{Conflict, Domains};
use crate::variables::Atom;

/// At least one of the atoms holds.
#[derive(Clone)]
pub(super) struct AnyOf(pub Box<[Atom]>);

impl Propagator for AnyOf {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        self.0.iter().for_each(|&atom| setup.watch_true(!atom));
        setup.priority(Priority::CONSTANT);
        setup.name("Clause");
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let mut left = self.0.iter().copied().filter(|&atom| !domains.is_false(atom));
        match (left.next().ok_or(Conflict)?, left.next()) {
            (last, None) => domains.enforce(last).map(|_| Status::Entailed),
            (first, Some(second)) if domains.is_true(first) || domains.is_true(second) => {
                Ok(Status::Entailed)
            }
            _ => Ok(Status::Fixpoint),
        }
    }

    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        self.0.iter().for_each(|&atom| dead_end.blame(!atom));
    }
}

/// Where the condition holds, none of the atoms does.
#[derive(Clone)]
pub(super) struct NoneOf {
    pub condition: Atom,
    pub atoms: Box<[Atom]>,
}

impl Propagator for NoneOf {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        self.atoms.iter().chain([&self.condition]).for_each(|&atom| setup.watch_true(atom));
        setup.priority(Priority::CONSTANT);
        setup.name("Clause");
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        if domains.is_true(self.condition) {
            for &atom in &self.atoms {
                domains.enforce(!atom)?;
            }
        } else if !domains.is_false(self.condition) {
            if !self.atoms.iter().any(|&atom| domains.is_true(atom)) {
                return Ok(Status::Fixpoint);
            }
            domains.enforce(!self.condition)?;
        }
        Ok(Status::Entailed)
    }

    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        match self.atoms.iter().find(|&&atom| dead_end.is_true(atom)) {
            Some(&atom) => {
                dead_end.blame(self.condition);
                dead_end.blame(atom);
            }
            None => dead_end.blame_all(),
        }
    }
}
