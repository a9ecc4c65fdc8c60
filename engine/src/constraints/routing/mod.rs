//! Routes through a graph.

mod arcs;
mod circuit;

#[expect(unused_imports, reason = "for the search")]
pub(crate) use arcs::{Arcs, arcs_of};
pub use circuit::Circuit;
pub(crate) use circuit::Tour;

super::kinds::kinds! { Tour, }
