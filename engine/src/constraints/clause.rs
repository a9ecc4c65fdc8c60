use std::sync::Arc;

use super::parity::Xor;
use super::reify::Reifiable;
use crate::statement::{Atoms, Claim, Compiler, Shared, Spelling, Values, claim};
use crate::{Atom, BoolVar, Constraint, Domains, IntVar, Model, ModelError};

/// At least one of the atoms is true.
///
/// Domain consistent if they are about different variables, also when [reified](Reifiable).
/// Two literals are watched, so most runs take constant time.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Clause;
///
/// let mut model = Model::new();
/// let (x, y) = (model.int_var(1..=3), model.int_var(1..=3));
/// model.post(Clause::new([x.is(1), y.at_least(3)]));
/// assert_eq!(model.solver()?.count().exact(), Ok(5));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Clause(Atoms);

impl Clause {
    /// The disjunction of `atoms`. With none, it is false.
    pub fn new(atoms: impl IntoIterator<Item = impl Into<Atom>>) -> Self {
        Self(atoms.into_iter().map(Into::into).collect())
    }
}

impl Constraint for Clause {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        model.state(AnyOf { atoms: self.0, truth: None })
    }
}

impl Constraint for Atom {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        Clause::new([self]).post(model)
    }
}

impl Constraint for BoolVar {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        Clause::new([self]).post(model)
    }
}

impl Reifiable for Clause {
    fn post_if(self, condition: Atom, model: &mut Model) -> Result<(), ModelError> {
        model.under(condition, |model| self.post(model))
    }

    fn post_negation_if(self, condition: Atom, model: &mut Model) -> Result<(), ModelError> {
        model.under(condition, |model| self.0.into_iter().try_for_each(|atom| (!atom).post(model)))
    }

    fn post_iff(self, condition: Atom, model: &mut Model) -> Result<(), ModelError> {
        model.state(AnyOf { atoms: self.0, truth: Some(condition) })
    }
}

macro_rules! clauses_of_one {
    ($($atom:ty),+) => {$(
        impl Reifiable for $atom {
            fn post_if(self, condition: Atom, model: &mut Model) -> Result<(), ModelError> {
                Clause::new([self]).post_if(condition, model)
            }

            fn post_negation_if(self, condition: Atom, model: &mut Model) -> Result<(), ModelError> {
                (!self).post_if(condition, model)
            }

            fn post_iff(self, condition: Atom, model: &mut Model) -> Result<(), ModelError> {
                Clause::new([self]).post_iff(condition, model)
            }
        }
    )+};
}

clauses_of_one!(Atom, BoolVar);

claim! {
    AnyOf as "clause" {
        atoms: Atoms,
        /// With this, the clause holds just where it does.
        truth: Option<Atom>,
    }
}

impl AnyOf {
    pub fn shared(atoms: impl IntoIterator<Item = Atom>) -> Shared {
        Arc::new(Self { atoms: atoms.into_iter().collect(), truth: None })
    }

    /// What is left of a claim with `truth` that came to the clause `atoms`, or to `None`: true.
    pub fn tied(atoms: Option<Atoms>, truth: Option<Atom>) -> Vec<Shared> {
        match atoms {
            Some(atoms) => vec![Arc::new(Self { atoms, truth })],
            None => truth.map(|truth| Self::shared([truth])).into_iter().collect(),
        }
    }

    /// The atom that it says is true, if that is all it says.
    pub fn fact(&self) -> Option<Atom> {
        if let ([atom], None) = (&self.atoms[..], self.truth) { Some(*atom) } else { None }
    }

    /// The different atoms that are still open, or `None` if one is true.
    fn open_atoms(&self, declared: &Domains) -> Option<Atoms> {
        let mut open = Atoms::new();
        for &atom in &self.atoms {
            match declared.truth(atom) {
                Some(true) => return None,
                Some(false) => {}
                None => open.push(atom),
            }
        }
        open.sort_unstable();
        open.dedup();
        Some(open)
    }

    fn is_met(&self, values: Values<'_>) -> bool {
        self.atoms.iter().any(|&atom| values.is(atom))
    }
}

impl Claim for AnyOf {
    fn holds(&self, values: Values<'_>) -> bool {
        values.agree(self.truth, self.is_met(values))
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        match (self.open_atoms(compiler.declared), self.truth) {
            (None, None) => Ok(()),
            (None, Some(truth)) => compiler.clause([truth]),
            (Some(atoms), None) => compiler.clause(atoms),
            (Some(atoms), Some(truth)) if atoms.len() == 1 => Xor::same(atoms[0], truth).compile(compiler),
            (Some(atoms), Some(truth)) => {
                compiler.clause(atoms.iter().copied().chain([!truth]))?;
                compiler.none_if(!truth, &atoms)
            }
        }
    }

    fn simplify(&self, declared: &Domains) -> Option<Vec<Shared>> {
        let Some(atoms) = self.open_atoms(declared) else { return Some(Self::tied(None, self.truth)) };
        let Some(truth) = self.truth else {
            return (atoms.len() < self.atoms.len()).then(|| vec![Self::shared(atoms)]);
        };
        Some(match (declared.truth(truth), &atoms[..]) {
            (Some(true), _) => vec![Self::shared(atoms)],
            (Some(false), _) => atoms.iter().map(|&atom| Self::shared([!atom])).collect(),
            (None, []) => vec![Self::shared([!truth])],
            (None, &[atom]) => vec![Arc::new(Xor::same(atom, truth))],
            (None, _) => return None,
        })
    }

    fn result(&self, declared: &Domains) -> Option<IntVar> {
        declared.indicator(self.truth?)
    }

    fn evaluate(&self, values: Values<'_>) -> Option<i64> {
        Some(self.is_met(values).into())
    }

    fn spell(&self, spelling: &Spelling<'_>) -> String {
        let any = if self.atoms.is_empty() { "false".into() } else { spelling.atoms(&self.atoms, " ∨ ") };
        spelling.tied(self.truth, any)
    }
}
