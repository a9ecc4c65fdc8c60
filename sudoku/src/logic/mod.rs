//! Solving as a player does: hints, whole paths and ratings.
//!
//! An [`Explainer`] runs the same [techniques](crate::rules) as the solver, the easiest first.

mod explainer;
mod grade;
mod level;
mod mistake;
mod nudge;
mod parts;
mod path;
mod repertoire;
mod step;

pub use explainer::{Explainer, LogicError};
pub use grade::Grade;
pub use level::Level;
pub use mistake::Mistake;
pub(crate) use parts::RATINGS as VARIANT_RATINGS;
pub use path::Path;
pub(crate) use repertoire::has_plain_rules;
pub use step::Step;
