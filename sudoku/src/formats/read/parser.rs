//! What the reader asks of each kind of document.

use std::panic::{RefUnwindSafe, UnwindSafe};

use super::options::ReadOptions;
use super::record::{ReadError, Records};
use super::source::Source;

/// Why a parser returned.
pub(super) enum Step {
    /// It used some input, and may be able to use more.
    Advanced,
    /// It needs more input.
    Starved,
    /// The input is at its end.
    Finished,
}

/// An error ends the input.
pub(super) type Stepped = Result<Step, ReadError>;

/// The bounds are those that a `Reader` has whenever its input does.
pub(super) trait Parser: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Consumes some pending text. It never waits for input, and need not fill `out` beyond `goal` records.
    fn step(&mut self, source: &mut Source, options: &ReadOptions, out: &mut Records, goal: usize)
    -> Stepped;

    /// Whether all the text so far may be titles above a document of another kind.
    fn is_undecided(&self) -> bool {
        false
    }
}
