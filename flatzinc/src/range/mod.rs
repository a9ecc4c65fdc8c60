//! FlatZinc's integers may have no bounds, and the engine's have 62 bits. This fits the one into the
//! other, and says what a search within that range has proved.

mod bounds;
mod capping;
mod intervals;
mod ray;
mod relax;

pub(crate) use bounds::{bound, is_bounded};
pub(crate) use ray::rays;
pub(crate) use relax::relax;
