//! From a model to a network that runs, and from its domains back to a solution.

mod aim;
mod definitions;
mod growing;
mod inlined;
mod mapping;
mod parts;
mod whole;

pub(crate) use aim::Aim;
pub(crate) use definitions::Definitions;
pub(crate) use growing::Growing;
pub(crate) use mapping::Mapping;
pub(crate) use parts::{apply_facts, compile_entries, compile_sums};
pub(crate) use whole::{Compiled, Target, compile};
