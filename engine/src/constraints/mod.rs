//! The built-in constraints. Each is written against the public [`Propagator`](crate::Propagator)
//! API alone, and documents its consistency and its cost.

mod all_different;
mod not_equal;
mod toolkit;

pub use all_different::{AllDifferent, Strength};
pub use not_equal::NotEqual;
