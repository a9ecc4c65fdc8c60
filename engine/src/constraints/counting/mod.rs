//! How many atoms are true, and how many values are used.

mod distinct;
mod one_of;

pub use distinct::DistinctCount;
pub(crate) use one_of::OneOf;
pub use one_of::{AtMostOne, ExactlyOne};

super::kinds::kinds! { super::OneOf, distinct::Variety, }
