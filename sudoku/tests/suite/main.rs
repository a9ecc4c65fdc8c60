//! The integration tests, in one binary.

mod collecting;
#[cfg(feature = "cli")]
mod command;
mod common;
mod dlx;
mod draw;
mod generate;
mod grid;
mod logic;
#[cfg(feature = "pdf")]
mod pdf;
mod playing;
mod reading;
mod rules;
mod solver;
mod traits;
mod variants;
