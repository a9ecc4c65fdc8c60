//! A puzzle in one string that runs over several lines: terms, or a link that mail or a terminal has wrapped.

use crate::formats::fpuzzles::link;
use crate::formats::read::options::{InputFormat, ReadOptions};
use crate::formats::read::record::Location;
use crate::formats::terms::{in_link, is_term};

/// Terms with more bytes than this are far past their limit on cells.
const MAX_TERMS: usize = 1 << 20;
/// A line with no `~` can be the end of a term only if it is shorter than any grid.
const MAX_TAIL: usize = 15;

/// The lines of a string that has not ended yet.
pub(super) struct Wrapped {
    pub(super) text: String,
    pub(super) start: Location,
    is_terms: bool,
}

impl Wrapped {
    /// The first piece, if `puzzle` may go on in the next line.
    pub(super) fn open(
        puzzle: &str,
        options: &ReadOptions,
        start: impl FnOnce() -> Location,
    ) -> Option<Self> {
        let is_terms = is_term(puzzle) && options.format != InputFormat::Line;
        (is_terms || link::is_cut_off(puzzle)).then(|| Self { text: puzzle.into(), start: start(), is_terms })
    }

    /// Adds the next line, if it can be a piece of the string.
    pub(super) fn takes(&mut self, line: &str) -> bool {
        let continues =
            if self.is_terms { self.has_room_for(line.trim()) } else { link::continues(&self.text, line) };
        let line = line.split_once(" #").filter(|_| self.is_terms).map_or(line, |(terms, _)| terms);
        self.text.extend(["\n", line].into_iter().filter(|_| continues));
        continues
    }

    /// A second shape begins another puzzle.
    fn has_room_for(&self, line: &str) -> bool {
        let is_word = !line.contains(char::is_whitespace) && in_link(line).is_none();
        let is_tail = line.len() <= MAX_TAIL && !self.text.ends_with('\n');
        let is_piece = is_term(line) || is_word && (line.contains('~') || is_tail);
        line.is_empty() && self.text.len() < MAX_TERMS
            || line.starts_with('#')
            || is_piece && !(line.contains(".Shape~") && self.text.contains(".Shape~"))
    }

    pub(super) fn is_open(&self) -> bool {
        if self.is_terms { self.text.len() < 2 * MAX_TERMS } else { link::is_cut_off(&self.text) }
    }

    /// The place of an offset into the text. A link has only its start.
    pub(super) fn location(&self, offset: usize) -> Location {
        self.start.after(&self.text.as_bytes()[..if self.is_terms { offset } else { 0 }])
    }

    /// The lines after the first, with their numbers, if they may be puzzles of their own.
    pub(super) fn later_lines(&self) -> impl Iterator<Item = (&str, u64)> {
        self.text.split('\n').zip(self.start.line..).skip(1).filter(|_| !self.is_terms)
    }
}
