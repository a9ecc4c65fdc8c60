use std::fmt;

use crate::grid::Puzzle;

pub(super) type Records = Vec<Result<Record, ReadError>>;

/// A place in an input. It displays as `LINE:COLUMN`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Location {
    /// The line, from 1.
    pub line: u64,
    /// The character within the line, from 1.
    pub column: u64,
}

impl Location {
    pub(super) const START: Self = Self::line_start(1);

    pub(super) const fn line_start(line: u64) -> Self {
        Self { line, column: 1 }
    }

    /// Where the text that follows `passed` starts, if that starts here.
    pub(super) fn after(mut self, passed: &[u8]) -> Self {
        let mut previous = 0;
        for &byte in passed {
            match byte {
                b'\n' if previous == b'\r' => {}
                b'\n' | b'\r' => self = Self::line_start(self.line + 1),
                // The later bytes of a character.
                0x80..0xC0 => {}
                _ => self.column += 1,
            }
            previous = byte;
        }
        self
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// A puzzle as it was found in an input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Where it starts.
    pub location: Location,
    /// What the user should know, such as that the text has a second reading.
    pub warning: Option<String>,
}

/// The sort of a [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// A puzzle is damaged. The error takes its place among the records.
    Malformed,
    /// A record is too long or too deeply nested. Nothing after it is read.
    Limit,
    /// The input is not text, or holds nothing like a puzzle.
    NoPuzzle,
    /// The input failed.
    Io,
}

/// What is wrong with an input, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {}, column {}: {message}", location.line, location.column)]
pub struct ReadError {
    kind: ReadErrorKind,
    location: Location,
    message: String,
}

impl ReadError {
    pub(super) fn new(kind: ReadErrorKind, location: Location, message: impl Into<String>) -> Self {
        Self { kind, location, message: message.into() }
    }

    pub(super) fn malformed(location: Location, message: impl Into<String>) -> Self {
        Self::new(ReadErrorKind::Malformed, location, message)
    }

    /// The sort of error.
    pub fn kind(&self) -> ReadErrorKind {
        self.kind
    }

    /// Where it is.
    pub fn location(&self) -> Location {
        self.location
    }

    /// The cause, without the place: `80 cells, expected 81`.
    pub fn message(&self) -> &str {
        &self.message
    }
}

/// All that a format tells of one puzzle, whose place is not known yet.
pub(super) struct Parsed {
    pub(super) puzzle: Puzzle,
    pub(super) warning: Option<String>,
}

impl From<Puzzle> for Parsed {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, warning: None }
    }
}

impl Parsed {
    /// With this warning, if it is one, in the place of any earlier.
    pub(super) fn warning_of(self, warning: impl Into<Option<String>>) -> Self {
        Self { warning: warning.into().or(self.warning), ..self }
    }
}

/// An error at a byte offset into the text that is being parsed.
pub(super) struct Fault {
    pub(super) offset: usize,
    pub(super) message: String,
}

impl Fault {
    pub(super) fn new(offset: usize, message: impl Into<String>) -> Self {
        Self { offset, message: message.into() }
    }
}

/// Places what was parsed from offset `start`, given how to turn offsets into locations.
pub(super) fn place(
    parsed: Result<Parsed, Fault>,
    start: usize,
    location: impl FnOnce(usize) -> Location,
) -> Result<Record, ReadError> {
    match parsed {
        Ok(Parsed { puzzle, warning }) => Ok(Record { puzzle, location: location(start), warning }),
        Err(fault) => Err(ReadError::malformed(location(fault.offset), fault.message)),
    }
}
