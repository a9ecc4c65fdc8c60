//! Constraints as data: what the engine checks, prints, saves, simplifies and compiles.

mod argument;
mod claim;
mod compiler;
mod fields;
mod gathered;
mod opaque;
mod precedence;
mod spelling;
mod values;

pub use argument::Argument;
pub(crate) use claim::{Claim, Shared};
pub(crate) use compiler::Compiler;
pub(crate) use fields::{Atoms, Field, Fields, Numbers, Source, Substitution, Terms, Vars, claim, words};
pub(crate) use gathered::{Deferred, Equation, Gathered};
pub(crate) use opaque::Opaque;
pub(crate) use precedence::Precedence;
pub(crate) use spelling::{Labels, Spelling};
pub(crate) use values::Values;
