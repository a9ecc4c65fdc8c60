//! A puzzle as a string of its cells, or of their candidates.

use super::candidates;
use super::grid::{MAX_TOKENS, from_cells};
use crate::formats::read::options::ReadOptions;
use crate::formats::read::record::{Fault, Parsed};
use crate::formats::read::tokens::{Token, is_separator};
use crate::grid::Geometry;

/// Reads a text that holds nothing but cells, and what separates them.
pub(in crate::formats::read) fn from_string(text: Token<'_>, options: &ReadOptions) -> Result<Parsed, Fault> {
    if text.text.len() < 30 && (text.text.contains("E+") || text.text.contains("e+")) {
        let message = "a spreadsheet has rounded this puzzle to a number: store the column as text";
        return Err(Fault::new(text.offset, message));
    }
    let words: Vec<Token<'_>> = text.words(is_separator).take(MAX_TOKENS).collect();
    // Sixteen groups of sixteen are a grid's rows, and not a 4×4 grid's cells.
    let are_rows = words.iter().all(|word| word.width() == words.len());
    if options.size_of(words.len()).is_some() && !are_rows {
        return from_cells(&words, text.offset, options);
    }
    let are_numbers = words.len() > Geometry::MAX_SIZE && words.iter().all(|word| word.width() <= 2);
    if are_numbers {
        return from_cells(&words, text.offset, options);
    }
    let symbols: Vec<Token<'_>> = words.iter().flat_map(|word| word.characters()).take(MAX_TOKENS).collect();
    candidates::from_string(&symbols, text.offset, options)
        .unwrap_or_else(|| from_cells(&symbols, text.offset, options))
}
