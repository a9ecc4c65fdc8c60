//! A bounded buffer over the input, which knows its line and column.

use std::io::{self, Read};

use super::encoding::NotText;
use super::record::{Location, ReadError, ReadErrorKind};

/// The most bytes in a line, a table's row, a JSON record or an XML tag.
pub(super) const MAX_RECORD: usize = 4 << 20;
/// The deepest nesting of JSON or XML.
pub(super) const MAX_DEPTH: usize = 32;

/// The most bytes of a line that tell what opens with it.
const OPENING: usize = 256;
const FIRST_READ: usize = 4 << 10;
const FULL_READ: usize = 64 << 10;

pub(super) fn too_long(location: Location) -> ReadError {
    let message = format!("a line or record longer than the limit of {} MiB", MAX_RECORD >> 20);
    ReadError::new(ReadErrorKind::Limit, location, message)
}

pub(super) fn too_deep(location: Location) -> ReadError {
    let message = format!("nesting deeper than the limit of {MAX_DEPTH} levels");
    ReadError::new(ReadErrorKind::Limit, location, message)
}

pub(super) struct Source {
    /// Whether the input has proved long enough for large reads.
    is_long: bool,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    ended: bool,
    location: Location,
    /// Whether the last byte consumed was a carriage return, which a line feed may complete.
    after_return: bool,
    /// How much of the pending text is known to hold no line end.
    searched: usize,
}

impl Default for Source {
    fn default() -> Self {
        Self {
            is_long: false,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            ended: false,
            location: Location::START,
            after_return: false,
            searched: 0,
        }
    }
}

impl Source {
    /// The text that has been read but not consumed.
    #[inline]
    pub(super) fn pending(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Whether nothing follows the pending text.
    pub(super) fn has_ended(&self) -> bool {
        self.ended
    }

    /// The start of the next line, trimmed, once it has arrived. JSON and XML may be one endless line.
    pub(super) fn opening(&self) -> Option<&[u8]> {
        let head = &self.pending()[..self.pending().len().min(OPENING)];
        let whole = (self.ended || head.len() == OPENING).then_some(head.len());
        Some(head[..memchr::memchr2(b'\n', b'\r', head).or(whole)?].trim_ascii())
    }

    /// Where the pending text starts.
    #[inline]
    pub(super) fn location(&self) -> Location {
        self.location
    }

    pub(super) fn consume(&mut self, length: usize) {
        let passed = &self.buffer[self.start..self.start + length];
        if let Some(&last) = passed.last() {
            self.location = self.location.after(passed);
            self.advance(length, last);
        }
    }

    /// The length of the next line, without its ending, if all of it has arrived.
    #[inline]
    pub(super) fn line_length(&mut self) -> Option<usize> {
        let pending = self.pending();
        match memchr::memchr2(b'\n', b'\r', &pending[self.searched..]) {
            Some(length) => Some(self.searched + length),
            None if self.ended && !pending.is_empty() => Some(pending.len()),
            None => {
                self.searched = pending.len();
                None
            }
        }
    }

    /// Consumes a line of this length, and its ending.
    #[inline]
    pub(super) fn consume_line(&mut self, length: usize) {
        self.location = Location::line_start(self.location.line + 1);
        match self.pending().get(length) {
            Some(&ending) => self.advance(length + 1, ending),
            None => self.advance(length, 0),
        }
    }

    #[inline]
    fn advance(&mut self, length: usize, last: u8) {
        self.start += length;
        self.searched = 0;
        self.after_return = last == b'\r';
        self.complete_line_ending();
    }

    #[inline]
    fn complete_line_ending(&mut self) {
        if self.after_return && self.start < self.end {
            self.after_return = false;
            self.start += usize::from(self.buffer[self.start] == b'\n');
        }
    }

    /// Waits for more text, or for the end.
    pub(super) fn fill(&mut self, input: &mut dyn Read) -> Result<(), ReadError> {
        if self.pending().len() > MAX_RECORD {
            return Err(too_long(self.location));
        }
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        // A single puzzle should not pay for clearing a large buffer.
        let room = self.end + if self.is_long { FULL_READ } else { FIRST_READ };
        if self.buffer.len() < room {
            self.buffer.resize(room, 0);
        }
        let length = loop {
            match input.read(&mut self.buffer[self.end..room]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    let is_text = !error.get_ref().is_some_and(|cause| cause.is::<NotText>());
                    let kind = if is_text { ReadErrorKind::Io } else { ReadErrorKind::NoPuzzle };
                    return Err(ReadError::new(kind, self.location, error.to_string()));
                }
                Ok(length) => break length,
            }
        };
        self.end += length;
        self.is_long |= length >= FIRST_READ / 2;
        self.ended = length == 0;
        self.complete_line_ending();
        Ok(())
    }
}
