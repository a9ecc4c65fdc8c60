use crate::variables::{Atom, IntVar};

/// An assignment, as a way to get each variable's value from its index. Every value is a declared one.
#[derive(Clone, Copy)]
pub(crate) struct Values<'a>(pub &'a dyn Fn(usize) -> i64);

impl Values<'_> {
    pub fn of(self, var: IntVar) -> i64 {
        var.show(self.0(var.index()))
    }

    pub fn all(self, vars: &[IntVar]) -> Vec<i64> {
        vars.iter().map(|&var| self.of(var)).collect()
    }

    pub fn is(self, atom: Atom) -> bool {
        atom.holds_for(self.0(atom.index()))
    }

    /// Whether a claim is as its `truth` says, or is true if it has none.
    pub fn agree(self, truth: Option<Atom>, holds: bool) -> bool {
        holds == truth.is_none_or(|truth| self.is(truth))
    }
}
