//! Routes through a graph, and connected parts of it.

mod arc_list;
mod arcs;
mod circuit;
mod connected;
mod graph;
mod routes;

pub(crate) use arcs::{Arcs, arcs_of};
pub use circuit::Circuit;
pub use connected::{Connected, Reachable, Tree};
pub use routes::{ArcCircuit, Routes, SimplePath};

super::kinds::kinds! { circuit::Tour, circuit::Subtour, connected::Subgraph, routes::ArcTour, }
