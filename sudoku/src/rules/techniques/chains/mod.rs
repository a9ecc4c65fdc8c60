//! Chains of inferences, on a graph of candidates held as bitsets.

mod alternating;
mod bit_matrix;
mod branch;
mod canonical;
mod cases;
mod consequences;
mod forcing;
mod graph;
mod narration;

pub use alternating::Chain;
pub use forcing::ForcingChain;
