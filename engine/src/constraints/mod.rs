//! The built-in constraints. Each is written against the public [`Propagator`](crate::Propagator)
//! API alone, and documents its consistency and its cost.

mod all_different;
mod cardinality;
mod circuit;
mod element;
mod inverse;
mod lex;
mod not_equal;
mod occurrences;
mod regular;
mod scheduling;
mod table;
mod toolkit;

pub use all_different::{AllDifferent, Strength};
pub use cardinality::Cardinality;
pub use circuit::Circuit;
pub use element::Element;
pub use inverse::Inverse;
pub use lex::Lex;
pub use not_equal::NotEqual;
pub use occurrences::Occurrences;
pub use regular::Regular;
pub use scheduling::{Cumulative, Disjunctive};
pub use table::{Binary, Table};
