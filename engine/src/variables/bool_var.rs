use std::ops::Not;

use super::{Atom, IntVar};

/// A Boolean variable. `!b` is a free view of its opposite.
///
/// It converts into the [`Atom`] "is true" and into an [`IntVar`] that is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoolVar(pub(crate) IntVar);

impl BoolVar {
    /// The same variable as an integer: 1 for true, 0 for false.
    #[inline]
    pub fn as_int(self) -> IntVar {
        self.0
    }
}

impl Not for BoolVar {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(1 - self.0)
    }
}

impl From<BoolVar> for IntVar {
    fn from(var: BoolVar) -> Self {
        var.0
    }
}

impl From<BoolVar> for Atom {
    fn from(var: BoolVar) -> Self {
        var.0.at_least(1)
    }
}

impl From<&BoolVar> for IntVar {
    fn from(var: &BoolVar) -> Self {
        (*var).into()
    }
}

impl From<&BoolVar> for Atom {
    fn from(var: &BoolVar) -> Self {
        (*var).into()
    }
}
