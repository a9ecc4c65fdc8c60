//! The links of Sudoku Maker, and those of SudokuPad in its own forms.

use crate::formats::read::options::ReadOptions;
use crate::formats::read::record::{Fault, Parsed};
use crate::formats::read::tokens::{Token, is_space};
use crate::formats::{packed, sudoku_maker, sudokupad};

const SUDOKUPAD: [&str; 2] = ["sudokupad.app/", "crackingthecryptic.com/"];
/// A shorter name after the site is one that only the site can look up.
const LONGEST_NAME: usize = 60;
/// The fewest symbols that 17 clues and their blanks take.
const SHORTEST_COMPACT: usize = 17;

/// A form, with the text after its mark.
enum Link<'a> {
    Maker(&'a str),
    Pad(&'a str),
    Compact(&'a str),
}

fn link(text: &str) -> Option<Link<'_>> {
    let word = text.split(is_space).next()?;
    if let Some(at) = word.find("puzzle=N4Ig").filter(|&at| word[..at].ends_with(['?', '&'])) {
        return Some(Link::Maker(&text[at + "puzzle=".len()..]));
    }
    let (_, path) =
        SUDOKUPAD.iter().find_map(|site| text.split_once(site).filter(|_| word.contains(site)))?;
    let path =
        ["sudoku/", "?puzzleid="].iter().fold(path, |path, step| path.strip_prefix(step).unwrap_or(path));
    let (mark, rest) = path.split_at_checked(3)?;
    let name = rest.split(|symbol| is_space(symbol) || "?&#)>\"".contains(symbol)).next()?;
    match mark {
        "scl" | "ctc" if name.len() > LONGEST_NAME => Some(Link::Pad(rest)),
        "scf" if name.len() >= SHORTEST_COMPACT => Some(Link::Compact(name)),
        _ => None,
    }
}

/// A link takes the rest of the text, as a space in it may once have been a `+`.
pub(super) fn find(text: Token<'_>) -> Option<Token<'_>> {
    let mut words = text.words(is_space).filter(|word| word.text.contains('/'));
    words.find(|word| link(word.text).is_some()).map(|word| text.span(word, text))
}

pub(super) fn read(text: Token<'_>, options: &ReadOptions) -> Result<Parsed, Fault> {
    let reading = match link(text.text) {
        Some(Link::Maker(packed)) => packed::unpack(packed).and_then(|json| sudoku_maker::read(&json)),
        Some(Link::Pad(packed)) => {
            packed::unpack(packed).and_then(|json| sudokupad::read(&json, options.ignores_drawings))
        }
        Some(Link::Compact(symbols)) => sudokupad::read_compact(symbols),
        None => Err("the link is damaged".into()),
    };
    let reading = reading.map_err(|cause| Fault::new(text.offset, cause))?;
    Ok(reading.into())
}
