use std::ops::Not;

use super::{Atom, IntVar};

/// A Boolean variable. `!b` is a free view of its opposite.
///
/// It converts into the [`Atom`] "is true" and into an [`IntVar`] that is 0 or 1.
///
/// ```
/// let mut model = arcwise::Model::new();
/// let (guests, is_large) = (model.int_var(1..=20), model.bool_var());
/// model.post(is_large.iff(guests.gt(12)));
/// model.post(!is_large);
/// model.maximize(guests);
/// let solution = model.solver()?.solve()?.expect("there is one");
/// assert_eq!((solution[guests], solution[is_large]), (12, false));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
