mod gather;
mod matrix;
mod single;
mod system;

use std::sync::Arc;

pub(crate) use gather::post_systems;
use single::{Equivalent, Even, is_decided};

use crate::statement::{Atoms, Claim, Compiler, Shared, Spelling, Values, claim};
use crate::{Atom, Constraint, Domains, IntVar, Model, ModelError};

/// An odd or an even number of the atoms are true: exclusive or, and its opposite.
///
/// Domain consistent if they are about different variables. Two atoms are watched, so most
/// runs take constant time.
///
/// Parities with no condition that share atoms are also solved together, by Gaussian elimination,
/// in systems of up to about 4,000. The levels of [`Inference`](crate::Inference) from `Backtrack`
/// to `Probing` do without that.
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
pub struct Parity(Xor);

impl Parity {
    /// An odd number of `atoms` are true.
    pub fn odd(atoms: impl IntoIterator<Item = impl Into<Atom>>) -> Self {
        Self(Xor { atoms: atoms.into_iter().map(Into::into).collect(), odd: true })
    }

    /// An even number of `atoms` are true.
    pub fn even(atoms: impl IntoIterator<Item = impl Into<Atom>>) -> Self {
        Self(Xor { odd: false, ..Self::odd(atoms).0 })
    }
}

impl Constraint for Parity {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        model.state(self.0)
    }
}

claim! {
    Xor as "parity" { atoms: Atoms, odd: bool }
}

impl Xor {
    /// Both atoms are true, or neither.
    pub fn same(a: Atom, b: Atom) -> Self {
        Self { atoms: [a, b].into_iter().collect(), odd: false }
    }

    /// The two atoms that it says are the same, if that is all it says.
    pub fn equivalence(&self) -> Option<(Atom, Atom)> {
        let &[a, b] = &self.atoms[..] else { return None };
        Some((if self.odd { !a } else { a }, b))
    }

    /// The place of the atom about the latest variable.
    fn latest(&self) -> Option<usize> {
        (0..self.atoms.len()).max_by_key(|&place| self.atoms[place].index())
    }
}

impl Claim for Xor {
    fn holds(&self, values: Values<'_>) -> bool {
        self.atoms.iter().filter(|&&atom| values.is(atom)).count() % 2 == usize::from(self.odd)
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        let mut atoms = self.atoms.to_vec();
        if self.odd {
            let Some(first) = atoms.first_mut() else { return compiler.refute() };
            *first = !*first;
        }
        compiler.even(&atoms);
        match atoms[..] {
            [] => Ok(()),
            [atom] => compiler.clause([!atom]),
            [a, b] => compiler.post(Equivalent(a, b)),
            _ => compiler.post(Even(atoms, 0)),
        }
    }

    fn simplify(&self, declared: &Domains) -> Option<Vec<Shared>> {
        let atoms: Atoms = self.atoms.iter().copied().filter(|&atom| !is_decided(declared, atom)).collect();
        let odd = self.atoms.iter().fold(self.odd, |odd, &atom| odd ^ declared.is_true(atom));
        (atoms.len() < self.atoms.len()).then(|| vec![Arc::new(Self { atoms, odd }) as Shared])
    }

    fn result(&self, declared: &Domains) -> Option<IntVar> {
        declared.indicator(self.atoms[self.latest()?])
    }

    fn evaluate(&self, values: Values<'_>) -> Option<i64> {
        let latest = self.latest()?;
        let others = (0..self.atoms.len()).filter(|&place| place != latest);
        Some(others.fold(self.odd, |odd, place| odd ^ values.is(self.atoms[place])).into())
    }

    fn spell(&self, spelling: &Spelling<'_>) -> String {
        self.equivalence().map_or_else(|| spelling.call(self), |(a, b)| spelling.atoms(&[a, b], " ⇔ "))
    }
}
