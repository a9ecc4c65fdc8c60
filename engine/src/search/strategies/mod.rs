//! What a search can be for. Each strategy is a plain value that puts questions to a
//! [`Core`](super::core::Core). When the core runs out of budget the strategy keeps its place, and
//! the same call goes on from there, so a scheduler can hand out work in slices.

mod diagnose;
pub(super) mod list;
mod optimize;
mod possible;
mod relax;
mod sample;

pub(super) use diagnose::{Diagnoser, places};
pub(super) use optimize::Optimizer;
pub(super) use possible::Prospector;
pub(super) use relax::Relaxer;
pub(super) use sample::scatter;
