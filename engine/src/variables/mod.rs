//! The handles and values that every other layer speaks in.

mod atom;
mod bool_var;
mod int_set;
mod int_var;
mod lineage;
mod var_set;

pub use atom::Atom;
pub(crate) use atom::Relation;
pub use bool_var::BoolVar;
pub use int_set::IntSet;
pub use int_var::IntVar;
pub(crate) use lineage::Lineage;
pub(crate) use var_set::VarSet;

/// Tells the variables of different models apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ModelId(pub u32);

/// A model and a number within it. Packed, they make a handle that is passed in two registers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Key(u64);

impl Key {
    #[inline]
    fn new(model: ModelId, code: u32) -> Self {
        Self(u64::from(model.0) << 32 | u64::from(code))
    }

    #[inline]
    fn model(self) -> ModelId {
        ModelId((self.0 >> 32) as u32)
    }

    #[inline]
    fn code(self) -> u32 {
        self.0 as u32
    }

    /// With the lowest bit of the code flipped.
    #[inline]
    fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl ModelId {
    /// Marks a view whose offset overflowed, so that no model accepts it.
    pub const OVERFLOWED: Self = Self(0);
}
