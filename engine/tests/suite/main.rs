//! The engine, tested through its public API.

mod constraints;
mod domains;
mod harness;
mod inference;
mod search;
