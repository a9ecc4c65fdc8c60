//! JSON and JSON Lines. This module finds where each record ends, so that a list of any
//! length streams; `serde_json` parses the records.

mod tree;
mod value;

use super::record::Records;
use super::source::{MAX_DEPTH, Source, too_deep};
use super::{Location, ReadError, ReadOptions, Step, Stepped, encoding};

#[derive(Default)]
pub(super) struct Parser {
    list: List,
    scan: Scan,
}

/// Where the input stands in a list at the top level.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum List {
    #[default]
    Outside,
    /// At a bracket that opens one grid, and not a list of puzzles.
    Grid,
    BeforeItem,
    AfterItem,
}

/// A search for the end of a value, which resumes when more input has arrived.
#[derive(Default)]
struct Scan {
    length: usize,
    depth: usize,
    in_string: bool,
    escaped: bool,
    /// Whether the record before was a line of JSON Lines.
    follows_line: bool,
}

impl Scan {
    /// The length of the value at the start of `text`, if all of it is there.
    fn value_length(&mut self, text: &[u8], start: Location) -> Result<Option<usize>, ReadError> {
        while let Some(&byte) = text.get(self.length) {
            let at = self.length;
            self.length += 1;
            let mut closes = false;
            match byte {
                // No string spans lines: what follows a cut-off line is the next record.
                b'\n' | b'\r' if self.in_string => return Ok(Some(at)),
                _ if self.escaped => self.escaped = false,
                b'\\' if self.in_string => self.escaped = true,
                b'"' => (closes, self.in_string) = (self.in_string, !self.in_string),
                _ if self.in_string => {}
                b',' | b']' | b'}' | b' ' | b'\t' | b'\n' | b'\r' if self.depth == 0 => {
                    return Ok(Some(at.max(1)));
                }
                // Nor does a line of JSON Lines continue where the next opens an object.
                b'{' if at > 0 && b"\n\r".contains(&text[at - 1]) && self.is_cut_off(&text[..at]) => {
                    return Ok(Some(at));
                }
                b'[' | b'{' if self.depth == MAX_DEPTH => return Err(too_deep(start.after(&text[..at]))),
                b'[' | b'{' => self.depth += 1,
                b']' | b'}' => (closes, self.depth) = (true, self.depth - 1),
                _ => {}
            }
            if closes && self.depth == 0 {
                return Ok(Some(self.length));
            }
        }
        Ok(None)
    }

    /// Whether `text` cannot go on with an object.
    fn is_cut_off(&self, text: &[u8]) -> bool {
        match text.trim_ascii_end() {
            [b'{', .., b',' | b':'] if self.depth == 1 => self.follows_line,
            text => !matches!(text, [.., b'[' | b',' | b':']),
        }
    }
}

impl Parser {
    pub(super) fn step(&mut self, source: &mut Source, options: &ReadOptions, out: &mut Records) -> Stepped {
        let (pending, location) = (source.pending(), source.location());
        let in_list = matches!(self.list, List::BeforeItem | List::AfterItem);
        let (skipped, list) = match (pending, self.list) {
            ([], _) if !source.has_ended() => return Ok(Step::Starved),
            ([], _) if in_list => return Err(ReadError::malformed(location, "the JSON ends inside a list")),
            ([], _) => return Ok(Step::Finished),
            ([first, ..], list) if first.is_ascii_whitespace() => {
                (pending.len() - pending.trim_ascii_start().len(), list)
            }
            // The end of a code fence, or the byte-order mark of a file that was appended.
            ([b'`' | 0xEF | 0xBB | 0xBF, ..], List::Outside) => (1, List::Outside),
            ([b',', ..], List::Outside) => (1, List::Outside),
            ([b',', ..], List::AfterItem) => (1, List::BeforeItem),
            ([b']', ..], _) if in_list => (1, List::Outside),
            (_, List::AfterItem) => {
                return Err(ReadError::malformed(location, "invalid JSON: expected `,` or `]`"));
            }
            ([b'[', items @ ..], List::Outside) => {
                let items = items.trim_ascii_start();
                match Scan::default().value_length(items, location)? {
                    None if !source.has_ended() => return Ok(Step::Starved),
                    Some(length) if value::opens_puzzles(&encoding::decode(&items[..length])) => {
                        (1, List::BeforeItem)
                    }
                    _ if items.starts_with(b"]") => (1, List::BeforeItem),
                    _ => (0, List::Grid),
                }
            }
            _ => {
                let length = match self.scan.value_length(pending, location)? {
                    None if !source.has_ended() => return Ok(Step::Starved),
                    length => length.unwrap_or(pending.len()),
                };
                let is_whole = value::read(&encoding::decode(&pending[..length]), location, options, out);
                // Where a broken record ends, and so the next starts, is known only in JSON Lines.
                let is_a_line =
                    !in_list && !pending[..length].trim_ascii().iter().any(|byte| b"\n\r".contains(byte));
                let is_closed = self.scan.depth == 0 && !self.scan.in_string;
                if !is_whole && !is_closed && !is_a_line {
                    return Ok(Step::Finished);
                }
                self.scan = Scan { follows_line: is_a_line, ..Scan::default() };
                (length, if in_list { List::AfterItem } else { List::Outside })
            }
        };
        source.consume(skipped);
        self.list = list;
        Ok(Step::Advanced)
    }
}
