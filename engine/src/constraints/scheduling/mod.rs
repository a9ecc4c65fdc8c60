//! Tasks, the resources that they share, and tasks that are made of others.

mod arguments;
mod cumulative;
mod disjunctive;
mod interval;
mod reservoir;
mod span;
mod task;
mod theta;

pub use cumulative::Cumulative;
pub(crate) use cumulative::Resource;
pub use disjunctive::Disjunctive;
pub(crate) use disjunctive::Machine;
pub use interval::Interval;
pub use reservoir::Reservoir;
pub use span::{Alternative, Span};

super::kinds::kinds! { Machine, Resource, reservoir::Stock, span::Least, }
