use std::fmt;

use crate::formats::setting::Reading;
use crate::grid::{Game, Puzzle};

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
    pub(super) extras: Option<Box<Extras>>,
}

/// What few records have.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Extras {
    pub(super) game: Option<Game>,
    pub(super) fields: Vec<Field>,
}

/// A column, a key or a note that stands beside a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Field {
    /// Its heading or key. On a plain line, `id` comes before the puzzle and `note` after it.
    pub name: String,
    /// Its value.
    pub text: String,
    /// Whether the text is JSON, as a number or a list is, and no string.
    pub is_json: bool,
}

impl Field {
    pub(super) fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), is_json: false }
    }
}

impl Record {
    /// The clues with the player's entries and pencil marks apart from them, if the input has any and
    /// tells them apart. In SudoCue's and HoDoKu's forms, they are part of the [`puzzle`](Self::puzzle) too.
    /// SadMan's must be [awaited](crate::ReadOptions::await_progress).
    pub fn game(&self) -> Option<&Game> {
        self.extras.as_ref()?.game.as_ref()
    }

    /// What else its row, object or line holds, if that was to be [kept](crate::ReadOptions::keep_columns).
    pub fn fields(&self) -> &[Field] {
        self.extras.as_ref().map_or(&[], |extras| &extras.fields)
    }

    pub(super) fn keep(&mut self, fields: impl IntoIterator<Item = Field>) {
        self.extras.get_or_insert_default().fields = fields.into_iter().collect();
    }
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
    pub(super) extras: Option<Box<Extras>>,
}

impl From<Reading> for Parsed {
    fn from(Reading { puzzle, warning, game }: Reading) -> Self {
        Self::from(puzzle).warning_of(warning).played(game)
    }
}

impl From<Puzzle> for Parsed {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, warning: None, extras: None }
    }
}

impl Parsed {
    /// With this game, if it is one that has begun.
    pub(super) fn played(self, game: Option<Game>) -> Self {
        let extras = |game| Box::new(Extras { game: Some(game), fields: Vec::new() });
        Self { extras: game.filter(Game::has_begun).map(extras), ..self }
    }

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
        Ok(Parsed { puzzle, warning, extras }) => {
            Ok(Record { puzzle, location: location(start), warning, extras })
        }
        Err(fault) => Err(ReadError::malformed(location(fault.offset), fault.message)),
    }
}
