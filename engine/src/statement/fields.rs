//! The arguments of a claim, by name. Printing, saving, loading and substituting need no more.

use std::sync::Arc;

use smallvec::SmallVec;

use super::Argument;
use crate::error::ModelError;
use crate::variables::{Atom, IntSet, IntVar};

pub(crate) type Vars = Arc<[IntVar]>;
pub(crate) type Atoms = SmallVec<[Atom; 3]>;
pub(crate) type Terms = SmallVec<[(i64, IntVar); 2]>;
pub(crate) type Numbers = Arc<[i64]>;

/// What stands for the variables that presolve has replaced.
pub(crate) trait Substitution {
    fn var(&self, var: IntVar) -> IntVar;
    fn atom(&self, atom: Atom) -> Atom;
}

/// The arguments of a saved claim.
pub(crate) trait Source {
    fn has(&self, name: &str) -> bool;
    fn var(&mut self, name: &str) -> Result<IntVar, ModelError>;
    fn vars(&mut self, name: &str) -> Result<Vars, ModelError>;
    fn atom(&mut self, name: &str) -> Result<Atom, ModelError>;
    fn atoms(&mut self, name: &str) -> Result<Atoms, ModelError>;
    fn terms(&mut self, name: &str) -> Result<Terms, ModelError>;
    fn number(&mut self, name: &str) -> Result<i64, ModelError>;
    fn long_number(&mut self, name: &str) -> Result<i128, ModelError>;
    fn numbers(&mut self, name: &str) -> Result<Numbers, ModelError>;
    fn set(&mut self, name: &str) -> Result<IntSet, ModelError>;
    fn flag(&mut self, name: &str) -> Result<bool, ModelError>;
    /// The place of the word among `choices`.
    fn word(&mut self, name: &str, choices: &[&str]) -> Result<usize, ModelError>;
}

/// A type of argument.
pub(crate) trait Field: Clone {
    /// `None` for an optional argument that is absent.
    fn argument(&self) -> Option<Argument<'_>>;

    fn read(source: &mut dyn Source, name: &str) -> Result<Self, ModelError>;

    fn substituted(&self, _: &dyn Substitution) -> Self {
        self.clone()
    }
}

macro_rules! fields {
    ($($type:ty, $read:ident, |$this:ident| $argument:expr $(, |$by:ident| $substituted:expr)?;)+) => {$(
        impl Field for $type {
            fn argument(&self) -> Option<Argument<'_>> {
                let $this = self;
                Some($argument)
            }

            fn read(source: &mut dyn Source, name: &str) -> Result<Self, ModelError> {
                source.$read(name)
            }

            $(fn substituted(&self, $by: &dyn Substitution) -> Self {
                let $this = self;
                $substituted
            })?
        }
    )+};
}

fields! {
    IntVar, var, |var| Argument::Var(*var), |by| by.var(*var);
    Vars, vars, |vars| Argument::Vars(vars), |by| vars.iter().map(|&var| by.var(var)).collect();
    Atom, atom, |atom| Argument::Atom(*atom), |by| by.atom(*atom);
    Atoms, atoms, |atoms| Argument::Atoms(atoms), |by| atoms.iter().map(|&atom| by.atom(atom)).collect();
    Terms, terms, |terms| Argument::Terms(terms), |by| terms.iter().map(|&(weight, var)| (weight, by.var(var))).collect();
    i64, number, |number| Argument::Number((*number).into());
    i128, long_number, |number| Argument::Number(*number);
    Numbers, numbers, |numbers| Argument::Numbers(numbers);
    IntSet, set, |set| Argument::Set(set);
    bool, flag, |flag| Argument::Flag(*flag);
}

impl<F: Field> Field for Option<F> {
    fn argument(&self) -> Option<Argument<'_>> {
        self.as_ref()?.argument()
    }

    fn read(source: &mut dyn Source, name: &str) -> Result<Self, ModelError> {
        source.has(name).then(|| F::read(source, name)).transpose()
    }

    fn substituted(&self, by: &dyn Substitution) -> Self {
        self.as_ref().map(|field| field.substituted(by))
    }
}

/// What [`claim!`] derives.
pub(crate) trait Fields {
    fn kind(&self) -> &'static str;

    fn each_argument<'a>(&'a self, visit: &mut dyn FnMut(&'static str, Argument<'a>));

    /// Replaces the variables, in a claim that was just cloned.
    fn substitute(&mut self, by: &dyn Substitution);
}

/// Declares the data of a claim. Its kind and the names of its fields are what saved models use,
/// so they never change, and a field that is added later is an `Option`.
macro_rules! claim {
    ($(#[$doc:meta])* $name:ident as $kind:literal { $($(#[$about:meta])* $field:ident: $type:ty),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub(crate) struct $name {
            $($(#[$about])* pub $field: $type),+
        }

                impl $name {
            pub const KIND: &'static str = $kind;

            pub fn read(source: &mut dyn $crate::statement::Source) -> Result<Self, $crate::ModelError> {
                Ok(Self { $($field: $crate::statement::Field::read(source, stringify!($field))?),+ })
            }
        }

        impl $crate::statement::Fields for $name {
            fn kind(&self) -> &'static str {
                Self::KIND
            }

            fn each_argument<'a>(&'a self, visit: &mut dyn FnMut(&'static str, $crate::Argument<'a>)) {
                $(if let Some(argument) = $crate::statement::Field::argument(&self.$field) {
                    visit(stringify!($field), argument);
                })+
            }

            fn substitute(&mut self, by: &dyn $crate::statement::Substitution) {
                $(self.$field = $crate::statement::Field::substituted(&self.$field, by);)+
            }
        }
    };
}
pub(crate) use claim;

/// Makes an enum a type of argument, with a word for each variant.
macro_rules! words {
    ($type:ty { $($variant:ident => $word:literal),+ $(,)? }) => {
        impl $crate::statement::Field for $type {
            fn argument(&self) -> Option<$crate::Argument<'_>> {
                Some($crate::Argument::Word(match self {
                    $(Self::$variant => $word),+
                }))
            }

            fn read(source: &mut dyn $crate::statement::Source, name: &str) -> Result<Self, $crate::ModelError> {
                Ok([$(Self::$variant),+][source.word(name, &[$($word),+])?])
            }
        }
    };
}
pub(crate) use words;
