//! The integration tests, in one binary.

#[cfg(feature = "cli")]
mod command;
mod common;
mod dlx;
mod grid;
mod logic;
mod reading;
mod rules;
mod solver;
