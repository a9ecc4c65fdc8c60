//! The engine, tested through its public API.

mod domains;
mod harness;
mod search;
