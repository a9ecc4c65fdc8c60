//! Takes one record at a time, so that a list of any length streams.

use serde::de::IgnoredAny;

use super::broken::{self, Extent};
use super::tree::{Flaw, Value};
use super::value;
use crate::formats::read::encoding::decode;
use crate::formats::read::options::ReadOptions;
use crate::formats::read::parser::{Parser, Step, Stepped};
use crate::formats::read::record::{ReadError, Records};
use crate::formats::read::source::{Source, too_deep};

#[derive(Default)]
pub(in crate::formats::read) struct Stream {
    list: List,
    /// Whether the record before was a line of JSON Lines.
    follows_line: bool,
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

/// How a text starts.
enum Front {
    /// With a value of this length.
    Valid(usize),
    Invalid,
    Unfinished,
}

fn front(text: &[u8], is_all: bool) -> Front {
    // A number or a word at the end may go on.
    let is_partial = |byte: &&u8| !is_all && (byte.is_ascii_alphanumeric() || b"+-.".contains(byte));
    let whole = &text[..text.len() - text.iter().rev().take_while(is_partial).count()];
    let mut values = serde_json::Deserializer::from_slice(whole).into_iter::<IgnoredAny>();
    match values.next() {
        Some(Ok(_)) => Front::Valid(values.byte_offset()),
        Some(Err(error)) if !error.is_eof() => Front::Invalid,
        _ => Front::Unfinished,
    }
}

/// Brackets that hold no object, and whose first puzzle is no valid JSON, are source code.
pub(in crate::formats::read) fn opens(source: &Source) -> Option<bool> {
    let may_open = match source.opening()? {
        [b'{', rest @ ..] => matches!(rest.trim_ascii_start(), [] | [b'"' | b'}', ..]),
        [b'[', rest @ ..] => match rest.trim_ascii_start() {
            [] | [b'[' | b'{' | b'"' | b']', ..] => true,
            // A number, but not a title such as "[1] Easy".
            rest @ [b'0'..=b'9', ..] => {
                rest.iter().find(|byte| !b"0123456789. ".contains(byte)) == Some(&b',')
            }
            rest => rest.starts_with(b"null"),
        },
        _ => false,
    };
    if !may_open {
        return Some(false);
    }
    let (text, is_all) = (source.pending().trim_ascii_start(), source.has_ended());
    let brackets = text.iter().take_while(|&&byte| byte == b'[' || byte.is_ascii_whitespace()).count();
    if text[brackets..].strip_prefix(b"{").is_some_and(|rest| rest.trim_ascii_start().starts_with(b"\"")) {
        return Some(true);
    }
    match front(text, is_all) {
        _ if text.starts_with(b"[") && opens_list(&text[1..], is_all)? => Some(true),
        Front::Valid(_) => Some(true),
        Front::Invalid => Some(false),
        Front::Unfinished => is_all.then_some(true),
    }
}

/// Whether the text after a bracket starts with a valid puzzle, and not with a grid's cell or row.
fn opens_list(items: &[u8], is_all: bool) -> Option<bool> {
    match front(items, is_all) {
        Front::Valid(length) => Some(value::opens_puzzles(&decode(items[..length].trim_ascii_start()))),
        Front::Invalid => Some(false),
        Front::Unfinished => is_all.then_some(false),
    }
}

impl Parser for Stream {
    fn step(&mut self, source: &mut Source, options: &ReadOptions, out: &mut Records, _: usize) -> Stepped {
        let (pending, location) = (source.pending(), source.location());
        let in_list = matches!(self.list, List::BeforeItem | List::AfterItem);
        let (skipped, list) = match (pending, self.list) {
            ([], _) if !source.has_ended() => return Ok(Step::Starved),
            ([], _) if in_list => return Err(ReadError::malformed(location, "the JSON ends inside a list")),
            ([], _) => return Ok(Step::Finished),
            ([first, ..], list) if first.is_ascii_whitespace() => {
                (pending.len() - pending.trim_ascii_start().len(), list)
            }
            // The end of a code fence or a statement, or the byte-order mark of a file that was appended.
            ([b'`' | b',' | b';' | b'.' | 0x1A | 0xEF | 0xBB | 0xBF, ..], List::Outside) => {
                (1, List::Outside)
            }
            ([b'#' | b'%' | b'/', ..], List::Outside) => match memchr::memchr2(b'\n', b'\r', pending) {
                None if !source.has_ended() => return Ok(Step::Starved),
                comment => (comment.unwrap_or(pending.len()), List::Outside),
            },
            ([b',', ..], List::AfterItem) => (1, List::BeforeItem),
            ([b']', ..], _) if in_list => (1, List::Outside),
            (_, List::AfterItem) => {
                return Err(ReadError::malformed(location, "invalid JSON: expected `,` or `]`"));
            }
            ([b'[', items @ ..], List::Outside) => {
                let items = items.trim_ascii_start();
                match self.extent(items, source)? {
                    None if !source.has_ended() => return Ok(Step::Starved),
                    Some(item) if value::opens_puzzles(&decode(&items[..item.length])) => {
                        (1, List::BeforeItem)
                    }
                    _ if items.starts_with(b"]") => (1, List::BeforeItem),
                    _ => (0, List::Grid),
                }
            }
            _ => return self.record(source, options, out),
        };
        source.consume(skipped);
        self.list = list;
        Ok(Step::Advanced)
    }
}

impl Stream {
    /// The value that opens `text`, which is pending, if all of it is there.
    fn extent(&self, text: &[u8], source: &Source) -> Result<Option<Extent>, ReadError> {
        match front(text, source.has_ended()) {
            Front::Valid(length) => Ok(Some(Extent { length, is_closed: true })),
            Front::Unfinished if !source.has_ended() => Ok(None),
            _ => broken::extent(text, source.location(), self.follows_line),
        }
    }

    fn record(&mut self, source: &mut Source, options: &ReadOptions, out: &mut Records) -> Stepped {
        let (pending, start) = (source.pending(), source.location());
        let Extent { length, is_closed } = match self.extent(pending, source)? {
            None if !source.has_ended() => return Ok(Step::Starved),
            extent => extent.unwrap_or(Extent { length: pending.len(), is_closed: false }),
        };
        let text = decode(&pending[..length]);
        match Value::parse(&text) {
            Ok(value) => value::read(&value, start, options, out),
            Err(Flaw::Invalid(error)) => out.push(Err(broken::complaint(&text, start, &error))),
            Err(Flaw::TooDeep(offset)) => return Err(too_deep(start.after(&text.as_bytes()[..offset]))),
        }
        let in_list = self.list == List::BeforeItem;
        self.follows_line = !in_list && memchr::memchr2(b'\n', b'\r', text.trim_ascii().as_bytes()).is_none();
        // Where a record without its brackets ends, and so the next starts, is known only in JSON Lines.
        if !is_closed && !self.follows_line {
            return Ok(Step::Finished);
        }
        self.list = if in_list { List::AfterItem } else { List::Outside };
        source.consume(length);
        Ok(Step::Advanced)
    }
}
