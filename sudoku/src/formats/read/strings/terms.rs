//! The text and the links of the Interactive Sudoku Solver.

use crate::formats::read::options::ReadOptions;
use crate::formats::read::record::{Fault, Parsed};
use crate::formats::read::tokens::{Token, ends_word, is_space};
use crate::formats::terms::{self, in_link, is_term};

/// Terms take the rest of the text, as white space means nothing in them.
pub(super) fn find(text: Token<'_>) -> Option<Token<'_>> {
    if text.text.contains("q=")
        && let Some(link) = text.words(is_space).find(|word| in_link(word.text).is_some())
    {
        return Some(link);
    }
    let first = text.words(ends_word).find(|word| is_term(word.text))?;
    let rest = text.span(first, text);
    // A quote or a comma ends a field of a table, and a comment ends a line.
    let end = rest.text.find(['"', '\'', ',', ';', '`']).filter(|_| !rest.text.contains('\n'));
    let comment = rest.text.find(" #").filter(|_| !rest.text.contains('\n'));
    Some(rest.part(&rest.text[..end.into_iter().chain(comment).min().unwrap_or(rest.text.len())]))
}

pub(super) fn read(text: Token<'_>, options: &ReadOptions) -> Result<Parsed, Fault> {
    let puzzle = match in_link(text.text) {
        Some(terms) => terms::read(&terms, &options.terms).map_err(|(_, cause)| (0, cause)),
        None => terms::read(text.text, &options.terms),
    };
    let puzzle = puzzle.map_err(|(offset, cause)| Fault::new(text.offset + offset, cause))?;
    let crowded = text.text.lines().filter(|line| line.matches('.').count() > 2).count();
    let advice = || "several lines were read as one puzzle; --input-format line reads one on each".to_owned();
    Ok(Parsed::from(puzzle).warning_of((crowded > 1).then(advice)))
}
