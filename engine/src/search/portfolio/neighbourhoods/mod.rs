//! Large neighbourhood search: keep most of a solution, and search the rest briefly.
//!
//! An [`arm`] is a [`pool`] of variables with a way to [`pick`] the free ones, and a size that
//! follows how often the rest can be searched to its end. The [`walk`] says which solution is
//! varied, and how much a new one may cost.

mod arm;
mod attempt;
mod pick;
mod pool;
mod routes;
mod search;
mod walk;

pub(super) use search::Neighbourhoods;
