//! A puzzle as a string of its cells, or of their candidates.

use super::candidates;
use super::grid::{MAX_TOKENS, from_cells};
use crate::formats::read::options::ReadOptions;
use crate::formats::read::record::{Fault, Parsed};
use crate::formats::read::tokens::{Token, is_blank, is_separator};
use crate::grid::{DigitSet, Geometry, Puzzle};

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
    if let Some(parsed) = candidates::from_string(&symbols, text.offset, options) {
        return parsed;
    }
    let parsed = from_cells(&symbols, text.offset, options)?;
    let size = parsed.puzzle.geometry().size();
    let is_usual = size <= 9
        && size != 8
        && !text.text.contains(|symbol: char| symbol.is_alphabetic() && !is_blank(symbol));
    if !is_usual && options.box_shape.is_none() && options.alphabet.is_none() && is_accident(&parsed.puzzle) {
        let message = format!(
            "this has the length of a {size}x{size} grid, but is none: its rows and columns are full of repeats"
        );
        return Err(Fault::new(text.offset, message));
    }
    Ok(parsed)
}

/// Whether far more clues repeat than a few slips explain, as in a hash or in another game's id.
fn is_accident(puzzle: &Puzzle) -> bool {
    let (mut rows, mut columns) =
        ([DigitSet::EMPTY; Geometry::MAX_SIZE], [DigitSet::EMPTY; Geometry::MAX_SIZE]);
    let (mut clues, mut repeats) = (0, 0);
    for (cell, digit) in puzzle.clues() {
        let (row, column) = (&mut rows[cell.row()], &mut columns[cell.column()]);
        clues += 1;
        repeats += usize::from(row.contains(digit) || column.contains(digit));
        row.insert(digit);
        column.insert(digit);
    }
    repeats > 3 && 5 * repeats > clues
}
