//! Checking an assignment against a model, apart from any search.

mod assignment;
mod breach;
mod checker;
mod opaque;

pub use breach::Breach;
pub(crate) use checker::Checker;
