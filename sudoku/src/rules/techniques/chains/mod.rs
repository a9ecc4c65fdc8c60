//! Chains of inferences, on a graph of candidates held as bitsets.

mod alternating;
mod argument;
mod bit_matrix;
mod branch;
mod canonical;
mod cases;
mod consequences;
mod forcing;
mod graph;
mod grouped;
mod narration;
mod nested;

pub use alternating::Chain;
pub use forcing::ForcingChain;
pub use grouped::{DeathBlossom, GroupedChain};
pub use nested::NestedChain;
pub(crate) use nested::Supposing;
