//! Puzzles as terms, `.Shape~6x6.Cage~7~R1C1~R1C2`: the text and the links of the Interactive Sudoku Solver.
//!
//! Each variant reads and writes its own terms. Here are those of the grid and the clues, and the nesting.

mod grid;
mod nodes;
mod read;
mod write;

pub(super) use read::{Readers, read};
pub(super) use write::{Reach, link, text};

use percent_encoding::percent_decode_str;

use crate::variants::term_reader;

/// The kinds that hold others, up to an `End`.
const NESTING: [&str; 3] = ["Or", "And", "Replicate"];

fn is_built_in(kind: &str) -> bool {
    ["", "End"].contains(&kind)
        || NESTING.contains(&kind)
        || grid::KINDS.contains(&kind)
        || term_reader(kind).is_some()
}

/// Whether a text opens with a term. No grid does, as a grid has no `~` and spells no kind.
pub(super) fn is_term(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('.') else { return false };
    let (kind, rest) =
        rest.split_at(rest.find(|symbol: char| !symbol.is_ascii_alphabetic()).unwrap_or(rest.len()));
    match rest.strip_prefix('~') {
        Some(arguments) if kind.is_empty() => arguments.starts_with(['R', 'r']),
        Some(_) => kind.starts_with(|symbol: char| symbol.is_ascii_uppercase()),
        None => {
            kind.len() > 1 && (is_built_in(kind) || rest.contains('~') && kind.contains(char::is_lowercase))
        }
    }
}

/// The terms in a link, which has them after `?q=`.
pub(super) fn in_link(word: &str) -> Option<String> {
    let (_, query) = word.split_once("?q=").or_else(|| word.split_once("&q="))?;
    let query = query.split(['&', '#', ')', '>', '"']).next()?;
    let text = percent_decode_str(query).decode_utf8_lossy();
    is_term(&text).then(|| text.into())
}
