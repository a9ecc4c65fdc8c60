//! Grids in source code and data files, of any language that writes a list in brackets, and in YAML.

mod lexer;
mod lists;
mod literals;
mod pass;

pub(super) use literals::{Claim, Literals};
