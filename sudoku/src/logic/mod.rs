//! Solving as a player does: hints, whole paths and ratings.
//!
//! An [`Explainer`] runs the same [techniques](crate::rules) as the solver, the easiest first.

mod explainer;
mod grade;
mod level;
mod path;
mod repertoire;
mod step;
mod variant_steps;
mod wording;

pub use explainer::{Explainer, LogicError};
pub use grade::Grade;
pub use level::Level;
pub use path::Path;
pub(crate) use repertoire::has_plain_rules;
pub use step::Step;
pub(crate) use variant_steps::RATINGS as VARIANT_RATINGS;
