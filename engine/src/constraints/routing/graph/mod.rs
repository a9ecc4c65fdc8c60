//! Graphs whose nodes and arcs are chosen by atoms, and their propagators.

mod chains;
mod cut;
mod digraph;
mod dominators;
mod forest;
mod reach;

pub(super) use chains::{Chains, Loads};
pub(super) use digraph::{Degrees, Digraph};
pub(super) use forest::Forest;
pub(super) use reach::Reach;
