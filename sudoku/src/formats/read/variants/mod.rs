//! Variant puzzles: f-puzzles JSON and links, and killer and jigsaw strings.

mod beside;
mod jigsaw;
mod killer;

pub(super) use beside::{from_fields, unread_rules};
pub(super) use jigsaw::may_be_labels;

use super::ReadOptions;
use super::record::{Fault, Parsed};
use super::text::looks_like_puzzle;
use super::tokens::{Token, is_quote, is_space};
use crate::formats::fpuzzles::{self, Reading, link};

/// The part of a line that is a variant puzzle. After another puzzle, it would be a note.
pub(super) fn find(line: Token<'_>) -> Option<Token<'_>> {
    let mut words = line.words(|symbol| is_space(symbol) || is_quote(symbol) || ",;<>()".contains(symbol));
    while let Some(word) = words.next() {
        if link::is_link(word.text, word.text == line.text) || killer::is_killer(word.text) {
            return Some(word);
        } else if looks_like_puzzle(word.text) && !word.text.contains('=') && word.text.len() >= 16 {
            let span = words.next().map(|labels| line.span(word, labels));
            return span.filter(|&span| jigsaw::split(span).is_some());
        }
    }
    None
}

/// Reads a text that is all one puzzle, if it is in one of these forms.
pub(super) fn from_text(text: Token<'_>, options: &ReadOptions) -> Option<Result<Parsed, Fault>> {
    let text = text.trim(is_space);
    if link::is_link(text.text, true) {
        Some(placed(link::read(text.text), text))
    } else if killer::is_killer(text.text) {
        Some(killer::read(text))
    } else {
        jigsaw::split(text).map(|(clues, labels)| jigsaw::read(clues, labels, options))
    }
}

/// Reads a JSON object of f-puzzles.
pub(super) fn from_json(object: Token<'_>) -> Result<Parsed, Fault> {
    placed(fpuzzles::read(object.text), object)
}

fn placed(reading: Result<Reading, String>, text: Token<'_>) -> Result<Parsed, Fault> {
    let Reading { puzzle, warning } = reading.map_err(|cause| Fault::new(text.offset, cause))?;
    Ok(Parsed { puzzle, warning })
}
