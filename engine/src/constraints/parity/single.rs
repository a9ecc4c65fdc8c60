//! One exclusive or at a time.

use crate::constraints::toolkit::next_watch;
use crate::{Atom, Conflict, DeadEnd, Domains, Priority, Propagator, Setup, Status};

pub(super) fn is_decided(domains: &Domains, atom: Atom) -> bool {
    domains.is_true(atom) || domains.is_false(atom)
}

fn blame_truths(dead_end: &mut DeadEnd<'_>, atoms: &[Atom]) {
    for &atom in atoms {
        dead_end.blame(if dead_end.is_true(atom) { atom } else { !atom });
    }
}

/// Both atoms are true, or neither.
#[derive(Clone)]
pub(super) struct Equivalent(pub Atom, pub Atom);

impl Propagator for Equivalent {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.watch_decided(self.0);
        setup.watch_decided(self.1);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let Self(a, b) = *self;
        for (premise, conclusion) in [(!a, !b), (a, b), (!b, !a), (b, a)] {
            if domains.is_true(premise) {
                return domains.enforce(conclusion).map(|_| Status::Entailed);
            }
        }
        Ok(Status::Fixpoint)
    }

    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        blame_truths(dead_end, &[self.0, self.1]);
    }
}

/// An even number of three or more atoms are true. The first two are the watched ones, and the
/// number is where the last search for another ended.
#[derive(Clone)]
pub(super) struct Even(pub Vec<Atom>, pub usize);

impl Propagator for Even {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        self.0.iter().for_each(|&atom| setup.watch_decided(atom));
        setup.priority(Priority::CONSTANT);
        setup.name("Parity");
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let atoms = &mut self.0;
        for watched in 0..2 {
            if !is_decided(domains, atoms[watched]) {
                continue;
            }
            if let Some(other) =
                next_watch(&mut self.1, atoms.len(), |other| !is_decided(domains, atoms[other]))
            {
                atoms.swap(watched, other);
                continue;
            }
            let odd = atoms[2..]
                .iter()
                .chain([&atoms[watched]])
                .fold(false, |odd, &atom| odd ^ domains.is_true(atom));
            let last = atoms[1 - watched];
            return domains.enforce(if odd { last } else { !last }).map(|_| Status::Entailed);
        }
        Ok(Status::Fixpoint)
    }

    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        blame_truths(dead_end, &self.0);
    }
}
