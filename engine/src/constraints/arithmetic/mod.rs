//! Non-linear arithmetic. Each operation is a pure function that narrows intervals; one
//! propagator runs it, and finds its explanations by asking it about wider intervals.

mod absolute;
mod interval;
mod operation;
mod power;
mod product;
mod quotient;
mod remainder;

pub use absolute::Absolute;
pub(crate) use absolute::Magnitude;
pub use power::Power;
pub(crate) use product::Multiplication;
pub use product::Product;
pub use quotient::Quotient;
pub use remainder::Remainder;
pub(super) use {power::Exponentiation, quotient::Division, remainder::Modulo};
