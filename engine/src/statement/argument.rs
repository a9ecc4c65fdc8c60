use crate::variables::{Atom, IntSet, IntVar};

/// One argument of a [`Statement`](crate::Statement).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Argument<'a> {
    /// A variable or a view.
    Var(IntVar),
    /// A list of variables or views.
    Vars(&'a [IntVar]),
    /// An atom.
    Atom(Atom),
    /// A list of atoms.
    Atoms(&'a [Atom]),
    /// A weighted sum, as each weight with its variable.
    Terms(&'a [(i64, IntVar)]),
    /// A number. That of a long sum may need more than 64 bits.
    Number(i128),
    /// A list of numbers.
    Numbers(&'a [i64]),
    /// A set of numbers.
    Set(&'a IntSet),
    /// A yes or a no.
    Flag(bool),
    /// One of a few choices.
    Word(&'static str),
}

impl Argument<'_> {
    /// Visits the variables, each with whether its value is used, and not only an atom about it.
    pub(crate) fn each_var(self, visit: &mut dyn FnMut(IntVar, bool)) {
        match self {
            Self::Var(var) => visit(var, true),
            Self::Vars(vars) => vars.iter().for_each(|&var| visit(var, true)),
            Self::Terms(terms) => terms.iter().for_each(|&(_, var)| visit(var, true)),
            Self::Atom(atom) => visit(atom.var(), false),
            Self::Atoms(atoms) => atoms.iter().for_each(|atom| visit(atom.var(), false)),
            Self::Number(_) | Self::Numbers(_) | Self::Set(_) | Self::Flag(_) | Self::Word(_) => {}
        }
    }
}
