//! Weighted local search. Every variable has a value, and decisions change one at a time until no
//! statement is broken. A statement that stays broken weighs more and more.
//!
//! A bound on the cost is one more thing to meet. What it finds is only a suggestion, which a core
//! then has to accept.

mod gauge;
mod landscape;
mod walker;

pub(super) use walker::LocalSearch;
