//! A dual simplex method in floats, for programs in which every variable has both bounds.
//!
//! Each row has a variable for its sum. With both bounds, any basis is dual feasible once each
//! variable outside it rests at the bound that its reduced cost favours. So bounds and rows can
//! change freely between steps, and the objective is always a lower bound. Nothing here is trusted:
//! the multipliers are only a suggestion for an exact proof.

mod elimination;
mod factor;
mod sparse;
mod step;
mod tableau;
#[cfg(test)]
mod tests;

pub(super) use step::Step;
pub(super) use tableau::Simplex;
