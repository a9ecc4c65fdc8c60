//! Links of f-puzzles and SudokuPad.

use crate::formats::fpuzzles::link;
use crate::formats::read::options::ReadOptions;
use crate::formats::read::record::{Fault, Parsed};
use crate::formats::read::tokens::{Token, ends_word};

/// A link takes the rest of the text, as a space in it may once have been a `+`.
pub(super) fn find(text: Token<'_>) -> Option<Token<'_>> {
    let word = text.words(ends_word).find(|word| link::is_link(word.text, word.text == text.text));
    word.map(|word| text.span(word, text)).or_else(|| link::is_link(text.text, false).then_some(text))
}

pub(super) fn read(text: Token<'_>, _: &ReadOptions) -> Result<Parsed, Fault> {
    let reading = link::read(text.text).map_err(|cause| Fault::new(text.offset, cause))?;
    Ok(reading.into())
}
