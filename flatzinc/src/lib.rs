//! The `fzn-arcwise` command, through which MiniZinc runs the [`arcwise`] constraint solver.
//!
//! A model passes through `read`, `range` and `translate`, and `command` searches it. This is a library
//! only so that the Python package can carry the command too: it has no API.

mod command;
mod error;
mod json;
mod problem;
mod range;
mod read;
mod translate;

#[doc(hidden)]
pub use command::run;
