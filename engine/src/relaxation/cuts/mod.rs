//! Rows that every solution meets, and that the relaxation's does not.

mod cliques;
mod rounding;
mod subtours;

pub(super) use cliques::clique_cuts;
pub(super) use rounding::rounding_cuts;
pub(super) use subtours::subtour_cuts;
