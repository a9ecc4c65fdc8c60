//! Searching on several threads: work stealing in one tree, or a portfolio that shares bounds.

mod findings;
mod hub;
mod launch;
mod member;

pub(super) use hub::Hub;
pub(super) use launch::Crew;
