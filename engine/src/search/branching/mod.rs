//! Choosing decisions.

mod branch;
mod brancher;
mod impact;
mod stages;
mod value;
mod variable;

pub use branch::Branch;
pub use brancher::{Brancher, Node};
pub(super) use stages::decides;
pub(super) use stages::{Stages, read_by};
pub use value::ValueChoice;
pub use variable::VariableChoice;
