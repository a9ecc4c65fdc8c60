//! Rewriting a problem before the engine sees it.

mod bounds;
mod counts;
mod intervals;
mod linear;
mod simplify;
mod store;

pub(crate) use bounds::{bound, is_bounded, relax};
pub(crate) use simplify::simplify;
pub(crate) use store::Store;

/// The problem has no solution.
#[derive(Debug)]
pub(crate) struct Impossible;
