//! Routes through a graph.

mod circuit;

pub use circuit::Circuit;
pub(crate) use circuit::Tour;

super::kinds::kinds! { Tour, }
