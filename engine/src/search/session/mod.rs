//! Many questions about one model that changes: see [`Session`].

mod premise;
mod questions;
mod rules;
mod state;

pub use premise::Premise;
pub use state::Session;
