//! Takes one tag at a time, and keeps only those of the puzzle that is being read.

use quick_xml::Error;
use quick_xml::events::{BytesStart, Event};

use super::element::Element;
use super::programs::{PROGRAMS, Program};
use crate::formats::read::encoding;
use crate::formats::read::options::ReadOptions;
use crate::formats::read::parser::{Parser, Step, Stepped};
use crate::formats::read::record::{Location, ReadError, Records, place};
use crate::formats::read::source::{MAX_DEPTH, MAX_RECORD, Source, too_deep, too_long};

#[derive(Default)]
pub(in crate::formats::read) struct Stream {
    program: Option<&'static Program>,
    depth: usize,
    /// How much of the buffered text is known to hold less than a whole tag.
    incomplete: usize,
    /// The puzzle's element and those within it that are not closed yet, each with its place.
    open: Vec<(Element, Location)>,
    /// The bytes since the puzzle's element opened.
    kept: usize,
}

pub(in crate::formats::read) fn opens(source: &Source) -> Option<bool> {
    let Some(tag) = source.opening()?.strip_prefix(b"<") else { return Some(false) };
    let name = tag.strip_prefix(b"!DOCTYPE ").unwrap_or(tag);
    let is_known = PROGRAMS.iter().any(|program| name.starts_with(program.root.as_bytes()));
    Some(is_known || tag.starts_with(b"?xml") || tag.starts_with(b"!--"))
}

impl Parser for Stream {
    /// `quick_xml` is given only a window of text, in which memory is bounded.
    fn step(&mut self, source: &mut Source, options: &ReadOptions, out: &mut Records, _: usize) -> Stepped {
        let (pending, location) = (source.pending(), source.location());
        let text = memchr::memchr(b'<', pending).unwrap_or(pending.len());
        if text > 0 {
            if let Some((element, _)) = self.open.last_mut() {
                element.text.extend_from_slice(&pending[..text]);
            }
            return self.consume(source, text);
        }
        let from = (2 * self.incomplete).min(pending.len());
        let end = memchr::memchr(b'>', &pending[from..]).map_or(pending.len(), |at| from + at + 1);
        let window = encoding::decode(&pending[..end]);
        let mut parser = quick_xml::Reader::from_str(&window);
        parser.config_mut().allow_unmatched_ends = true;
        match parser.read_event() {
            Err(Error::Syntax(_)) if end < pending.len() => {
                self.incomplete = end;
                return Ok(Step::Advanced);
            }
            Ok(Event::Eof) | Err(Error::Syntax(_)) if !source.has_ended() => return Ok(Step::Starved),
            Ok(Event::Eof) if self.depth == 0 => return Ok(Step::Finished),
            Ok(Event::Eof) => return Err(ReadError::malformed(location, "invalid XML: it is cut off")),
            Err(error) => return Err(ReadError::malformed(location, format!("invalid XML: {error}"))),
            Ok(Event::Start(_)) if self.depth == MAX_DEPTH => return Err(too_deep(location)),
            Ok(Event::Start(tag)) => self.enter(tag, location, options, out),
            Ok(Event::Empty(tag)) => {
                self.enter(tag, location, options, out);
                self.leave(options, out);
            }
            Ok(Event::End(_)) => self.leave(options, out),
            Ok(_) => {}
        }
        let tag = &window[..parser.buffer_position() as usize];
        // In Latin-1, each character came from one byte.
        let length = if window.len() == end { tag.len() } else { tag.chars().count() };
        self.incomplete = 0;
        self.consume(source, length)
    }
}

impl Stream {
    fn consume(&mut self, source: &mut Source, length: usize) -> Stepped {
        source.consume(length);
        self.kept = if self.open.is_empty() { 0 } else { self.kept + length };
        if self.kept > MAX_RECORD { Err(too_long(self.open[0].1)) } else { Ok(Step::Advanced) }
    }

    fn enter(&mut self, tag: BytesStart<'_>, location: Location, options: &ReadOptions, out: &mut Records) {
        let name = tag.local_name().into_inner();
        if self.depth == 0 {
            self.program = PROGRAMS.iter().find(|program| name.starts_with(program.root));
        }
        self.depth += 1;
        let is_puzzle = name == self.program().element;
        // Puzzles do not nest, so the one before has lost its end.
        while is_puzzle && !self.open.is_empty() {
            self.close(options, out);
        }
        if is_puzzle || !self.open.is_empty() {
            self.open
                .push((Element { tag: tag.into_owned(), text: Vec::new(), children: Vec::new() }, location));
        }
    }

    fn leave(&mut self, options: &ReadOptions, out: &mut Records) {
        self.depth = self.depth.saturating_sub(1);
        self.close(options, out);
    }

    fn close(&mut self, options: &ReadOptions, out: &mut Records) {
        let Some((element, start)) = self.open.pop() else { return };
        match self.open.last_mut() {
            Some((parent, _)) => parent.children.push(element),
            None => out.push(place((self.program().read)(&element, options), 0, |offset| {
                offset
                    .checked_sub(1)
                    .map_or(start, |within| start.after(b"<").after(&element.tag.as_bytes()[..within]))
            })),
        }
    }

    fn program(&self) -> &'static Program {
        self.program.unwrap_or(&PROGRAMS[0])
    }
}
