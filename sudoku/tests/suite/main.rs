//! The integration tests, in one binary.

#[cfg(feature = "cli")]
mod command;
mod common;
mod dlx;
mod draw;
mod generate;
mod grid;
mod logic;
mod reading;
mod rules;
mod solver;
mod traits;
mod variants;
