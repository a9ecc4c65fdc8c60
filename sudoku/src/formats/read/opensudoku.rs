//! OpenSudoku's XML: a `<game data="…"/>` per puzzle.

use quick_xml::Error;
use quick_xml::events::{BytesStart, Event};

use super::cells::from_text;
use super::record::{Fault, Parsed, Records, place};
use super::source::{MAX_DEPTH, Source, too_deep};
use super::tokens::{Token, quoted};
use super::{ReadError, ReadOptions, Step, Stepped, encoding};

#[derive(Default)]
pub(super) struct Parser {
    depth: usize,
    /// How much of the buffered text is known to hold less than a whole tag.
    incomplete: usize,
}

impl Parser {
    /// Reads one tag. The parser is given only a window of text, in which memory is bounded.
    pub(super) fn step(&mut self, source: &mut Source, options: &ReadOptions, out: &mut Records) -> Stepped {
        let (pending, location) = (source.pending(), source.location());
        let text = memchr::memchr(b'<', pending).unwrap_or(pending.len());
        if text > 0 {
            source.consume(text);
            return Ok(Step::Advanced);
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
            Ok(ref event @ (Event::Start(ref tag) | Event::Empty(ref tag))) => {
                self.depth += usize::from(matches!(event, Event::Start(_)));
                if tag.local_name().as_ref() == "game" {
                    out.push(place(game(tag, options), 0, |offset| {
                        location.after(&window.as_bytes()[..offset])
                    }));
                }
            }
            Ok(Event::End(_)) => self.depth = self.depth.saturating_sub(1),
            Ok(_) => {}
        }
        let tag = &window[..parser.buffer_position() as usize];
        // In Latin-1, each character came from one byte.
        let length = if window.len() == end { tag.len() } else { tag.chars().count() };
        self.incomplete = 0;
        source.consume(length);
        Ok(Step::Advanced)
    }
}

fn game(tag: &BytesStart<'_>, options: &ReadOptions) -> Result<Parsed, Fault> {
    let data =
        tag.try_get_attribute("data").map_err(|error| Fault::new(0, format!("invalid XML: {error}")))?;
    let text = data.ok_or_else(|| Fault::new(0, "a game without `data`"))?.value;
    let start = 1 + tag.find(&*text).unwrap_or(0);
    let parsed =
        if text.contains('|') { saved_game(&text, options) } else { from_text(Token::whole(&text), options) };
    parsed.map_err(|fault| Fault { offset: start + fault.offset.min(text.len()), ..fault })
}

/// The app's backups hold `value|notes|editable|` for each cell; a clue is not editable.
fn saved_game(text: &str, options: &ReadOptions) -> Result<Parsed, Fault> {
    let cells = text.strip_prefix("version: ").map_or(text, |rest| rest.get(1..).unwrap_or(rest));
    let fields: Vec<&str> = cells.trim_start_matches("&#10;").trim().split_terminator('|').collect();
    let clue = |cell: &[&str]| match *cell {
        [value, _, "0"] => Ok(format!("{value} ")),
        [_, _, "1"] => Ok(". ".to_owned()),
        _ => Err(Fault::new(0, format!("{} is no saved cell", quoted(&cell.join("|"))))),
    };
    let clues = fields.chunks(3).map(clue).collect::<Result<String, _>>()?;
    from_text(Token::whole(&clues), options).map_err(|fault| Fault { offset: 0, ..fault })
}
