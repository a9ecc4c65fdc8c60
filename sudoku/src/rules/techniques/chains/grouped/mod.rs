//! Chains whose links join groups of cells: the places of a digit where two houses cross, or in an
//! almost locked set, which is some cells of a house that have one digit more than they can hold.

mod blossom;
mod chain;
mod web;

pub use blossom::DeathBlossom;
pub use chain::GroupedChain;
