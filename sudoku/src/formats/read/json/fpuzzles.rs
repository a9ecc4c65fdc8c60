//! The JSON of f-puzzles.

use super::tree::Value;
use crate::formats::fpuzzles;
use crate::formats::read::record::{Fault, Parsed};

pub(super) fn recognises(object: &Value<'_>) -> bool {
    fpuzzles::is_fpuzzles(object.members().map(|(name, value)| (name, value.token.text)))
}

pub(super) fn read(object: &Value<'_>) -> Result<Parsed, Fault> {
    let reading =
        fpuzzles::read(object.token.text).map_err(|cause| Fault::new(object.token.offset, cause))?;
    Ok(reading.into())
}
