//! Solving techniques: what they see, what they report, and the built-in ones.
//!
//! A [`Technique`] looks at a [`Board`] and reports to [`Findings`]. The same code serves the
//! search, where a [`Rule`](crate::model::Rule) applies each finding at once, and a player, for
//! whom [`Board::deductions`] keeps each with its [`Proof`].

mod board;
mod crossing;
mod deduction;
mod findings;
mod link;
mod list;
mod places;
mod rating;
mod technique;
mod techniques;
mod words;

pub use board::Board;
pub use crossing::Crossing;
pub use deduction::{Deduction, Premise, Proof};
pub use findings::Findings;
pub(crate) use findings::Sink;
pub use link::{Link, Statement};
pub use list::{Rules, UnknownRule};
pub use places::Places;
pub(crate) use places::ones;
pub use rating::{Difficulty, ParseRatingError, Rating};
pub use technique::Technique;
pub use techniques::*;
pub use words::Words;
