//! The engine, tested through its public API.

mod clauses;
mod compare;
mod constraints;
mod domains;
mod harness;
mod inference;
mod learning;
mod names;
mod objectives;
mod pausing;
mod presolve;
mod problems;
mod saved;
mod search;
mod session;
mod statements;
mod tactics;
mod traits;
