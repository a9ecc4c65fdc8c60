//! Fractional coefficients over integers.
//!
//! MiniZinc states `1.75 * pens` with float variables. Each that integers determine is a multiple of
//! an integer here, and each comparison is scaled to whole numbers, so nothing is rounded in the search.

mod builtins;
mod fraction;
mod resolve;
mod system;

pub(super) use system::{Floats, Real};
