//! Notations that put a whole puzzle in one string.

mod fpuzzles;
mod hodoku;
pub(super) mod jigsaw;
mod killer;
mod setters;
mod short_killer;
mod site_link;
mod solo;
mod terms;

use super::cells::{self, looks_like_puzzle};
use super::options::ReadOptions;
use super::record::{Fault, Parsed};
use super::tokens::{Token, ends_word, is_space};

struct Notation {
    /// The first part of a text that is in this notation, be it damaged.
    find: fn(Token<'_>) -> Option<Token<'_>>,
    /// Reads what `find` found.
    read: fn(Token<'_>, &ReadOptions) -> Result<Parsed, Fault>,
}

/// Of two that start at the same place, the earlier in this list wins.
const NOTATIONS: &[Notation] = &[
    Notation { find: terms::find, read: terms::read },
    Notation { find: setters::find, read: setters::read },
    Notation { find: site_link::find, read: site_link::read },
    Notation { find: fpuzzles::find, read: fpuzzles::read },
    Notation { find: killer::find, read: killer::read },
    Notation { find: short_killer::find, read: short_killer::read },
    Notation { find: solo::find, read: solo::read },
    Notation { find: hodoku::find, read: hodoku::read },
    Notation { find: jigsaw::find, read: jigsaw::read },
];

/// The part of a line that is a puzzle in one of the notations.
pub(super) fn find(line: Token<'_>) -> Option<Token<'_>> {
    first(line).map(|(_, part)| part)
}

/// Reads a text that is all one puzzle, such as a field of a table: in a notation, or as plain cells.
pub(super) fn read(text: Token<'_>, options: &ReadOptions) -> Result<Parsed, Fault> {
    if options.allows_classic()
        && let Ok(text) = text.text.as_bytes().try_into()
        && cells::is_classic(text)
    {
        return Ok(cells::classic(text).into());
    }
    match first(text.trim(is_space)) {
        Some((notation, part)) => (notation.read)(part, options),
        None => cells::from_string(text, options),
    }
}

/// After a puzzle of plain cells, anything is a note.
fn first(text: Token<'_>) -> Option<(&'static Notation, Token<'_>)> {
    let found = NOTATIONS.iter().filter_map(|notation| Some((notation, (notation.find)(text)?)));
    let (notation, part) = found.min_by_key(|(_, part)| part.offset)?;
    let is_puzzle = |word: &str| word.len() >= 16 && !word.contains('=') && looks_like_puzzle(word);
    (!text.text[..part.offset - text.offset].split(ends_word).any(is_puzzle)).then_some((notation, part))
}
