//! The programs whose XML is known.

use super::element::Element;
use super::{ksudoku, opensudoku};
use crate::formats::read::options::ReadOptions;
use crate::formats::read::record::{Fault, Parsed};

pub(super) struct Program {
    /// How the name of its outermost element starts.
    pub(super) root: &'static str,
    /// The element that holds one puzzle.
    pub(super) element: &'static str,
    /// An error's offset counts from the element's start, and lies within its tag.
    pub(super) read: fn(&Element, &ReadOptions) -> Result<Parsed, Fault>,
}

/// The first also reads a document whose root is unknown.
pub(super) const PROGRAMS: &[Program] = &[
    Program { root: "opensudoku", element: "game", read: opensudoku::read },
    Program { root: "ksudoku", element: "game", read: ksudoku::read },
];
