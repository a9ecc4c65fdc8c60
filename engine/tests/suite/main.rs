//! The engine, tested through its public API.

mod compare;
mod constraints;
mod domains;
mod harness;
mod inference;
mod learning;
mod names;
mod search;
mod traits;
