//! The built-in constraints. Each is written against the public [`Propagator`](crate::Propagator)
//! API alone, and documents its consistency and its cost.

mod all_different;
mod arithmetic;
mod cardinality;
mod circuit;
mod clause;
mod distinct_sum;
mod element;
mod extremum;
mod guarded;
mod in_set;
mod inverse;
mod lex;
mod linear;
mod not_equal;
mod occurrences;
mod parity;
mod regular;
mod reify;
mod scheduling;
mod table;
mod toolkit;

pub use all_different::{AllDifferent, Strength};
pub use arithmetic::{Absolute, Power, Product, Quotient, Remainder};
pub use cardinality::Cardinality;
pub use circuit::Circuit;
pub use clause::Clause;
pub use distinct_sum::DistinctSum;
pub use element::Element;
pub use extremum::{Maximum, Minimum};
pub use in_set::InSet;
pub use inverse::Inverse;
pub use lex::Lex;
pub use linear::Linear;
pub use not_equal::NotEqual;
pub use occurrences::Occurrences;
pub use parity::Parity;
pub use regular::Regular;
pub use reify::{Reifiable, Reified};
pub use scheduling::{Cumulative, Disjunctive};
pub use table::{Binary, Table};
