//! Searching on several threads: work stealing in one tree, or a portfolio that shares bounds.

mod board;
mod findings;
mod launch;
mod member;

pub(super) use board::Board;
pub(super) use launch::Crew;
