//! The programs that save a puzzle as an object of their own design.

use super::tree::Value;
use super::{fpuzzles, gnome};
use crate::formats::read::record::{Fault, Parsed};

pub(super) struct Program {
    recognises: fn(&Value<'_>) -> bool,
    pub(super) read: fn(&Value<'_>) -> Result<Parsed, Fault>,
}

const PROGRAMS: &[Program] = &[
    Program { recognises: fpuzzles::recognises, read: fpuzzles::read },
    Program { recognises: gnome::recognises, read: gnome::read },
];

pub(super) fn that_wrote(object: &Value<'_>) -> Option<&'static Program> {
    PROGRAMS.iter().find(|program| (program.recognises)(object))
}
