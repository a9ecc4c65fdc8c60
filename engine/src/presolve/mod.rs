//! Rewriting a model into a simpler one with just the same solutions.
//!
//! Every variable keeps its index. One that is replaced is fixed to a dummy value, unless it is
//! *pinned*: then something that cannot be rewritten reads it, and a link keeps it alive.

mod counts;
mod finish;
mod replacements;
mod rewrite;

pub(crate) use finish::{Presolved, presolve};
pub(crate) use replacements::Replacements;
