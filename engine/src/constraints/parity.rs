use super::Clause;
use crate::{
    Atom, Conflict, Constraint, DeadEnd, Domains, Model, ModelError, Priority, Propagator, Setup, Status,
};

/// An odd or an even number of the atoms are true: exclusive or, and its opposite.
///
/// Domain consistent if they are about different variables. Two atoms are watched, so most
/// runs take constant time.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Parity;
///
/// let mut model = Model::new();
/// let bits = model.bool_vars(3);
/// model.post(Parity::odd(&bits));
/// assert_eq!(model.solver()?.count().exact(), Ok(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Parity {
    atoms: Vec<Atom>,
    odd: bool,
}

impl Parity {
    /// An odd number of `atoms` are true.
    pub fn odd(atoms: impl IntoIterator<Item = impl Into<Atom>>) -> Self {
        Self { atoms: atoms.into_iter().map(Into::into).collect(), odd: true }
    }

    /// An even number of `atoms` are true.
    pub fn even(atoms: impl IntoIterator<Item = impl Into<Atom>>) -> Self {
        Self { odd: false, ..Self::odd(atoms) }
    }
}

impl Constraint for Parity {
    fn post(mut self, model: &mut Model) -> Result<(), ModelError> {
        if self.odd {
            let Some(first) = self.atoms.first_mut() else { return Clause::new(self.atoms).post(model) };
            *first = !*first;
        }
        match self.atoms[..] {
            [] => Ok(()),
            [atom] => (!atom).post(model),
            [a, b] => Equivalent(a, b).post(model),
            _ => Even(self.atoms).post(model),
        }
    }
}

fn is_decided(domains: &Domains, atom: Atom) -> bool {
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

/// An even number of three or more atoms are true. The first two are the watched ones.
#[derive(Clone)]
struct Even(Vec<Atom>);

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
            if let Some(other) = (2..atoms.len()).find(|&other| !is_decided(domains, atoms[other])) {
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
