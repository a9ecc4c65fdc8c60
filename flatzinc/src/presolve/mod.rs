//! Rewriting a problem before the engine sees it.

mod bounds;
mod capping;
mod counts;
mod intervals;
mod linear;
mod ray;
mod relax;
mod simplify;
mod store;

pub(crate) use bounds::{bound, is_bounded};
pub(crate) use ray::rays;
pub(crate) use relax::relax;
pub(crate) use simplify::simplify;
pub(crate) use store::Store;

/// The problem has no solution.
#[derive(Debug)]
pub(crate) struct Impossible;
