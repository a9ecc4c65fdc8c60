//! The handles and values that every other layer speaks in.

mod atom;
mod bool_var;
mod int_set;
mod int_var;

pub use atom::Atom;
pub(crate) use atom::Relation;
pub use bool_var::BoolVar;
pub use int_set::IntSet;
pub use int_var::IntVar;

/// Tells the variables of different models apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ModelId(pub u32);

impl ModelId {
    /// Marks a view whose offset overflowed, so that no model accepts it.
    pub const OVERFLOWED: Self = Self(0);
}
