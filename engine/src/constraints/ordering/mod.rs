//! The order of the values in a list.

mod arg_max;
mod first_uses;
mod increasing;
mod value_precedence;

pub use arg_max::{ArgMax, ArgMin};
pub use increasing::Increasing;
pub use value_precedence::ValuePrecedence;

super::kinds::kinds! { arg_max::Winner, value_precedence::Debuts, }
