//! A linear relaxation of a model, which prunes, explains and suggests decisions.
//!
//! [`rows`] reads the statements as an exact integer [`Program`]. A [`simplex`] in floats solves the
//! part of it that binds, and suggests multipliers for the rows. Rounded to integers, those combine
//! the rows exactly into one inequality, the [`proof`], and only that narrows a domain. So a rounding
//! error can lose pruning but never a solution. The [`cuts`] are derived exactly too.

mod branching;
mod cuts;
mod pool;
mod program;
mod proof;
mod rows;
mod simplex;
mod sum;
mod supervisor;

pub(crate) use program::{Column, Program};
pub(crate) use rows::relax;
pub(crate) use supervisor::Relaxation;
