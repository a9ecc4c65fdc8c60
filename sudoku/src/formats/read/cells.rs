//! Makes a puzzle of a token per cell, whichever format the tokens came from.

use super::record::{Fault, Parsed};
use super::symbols::Reading;
use super::tokens::{Token, counted, is_separator};
use super::{InputFormat, ReadOptions, candidates, variants};
use crate::grid::{Alphabet, BoxShape, Geometry, Puzzle, Values, classic_values};

/// More tokens than this make no puzzle, so they need not be kept.
pub(super) const MAX_TOKENS: usize = Geometry::MAX_SIZE.pow(3) + 1;

impl ReadOptions {
    /// Whether a grid may have `size` rows. A prime size has no boxes, so it must be asked for.
    pub(super) fn allows(&self, size: usize) -> bool {
        match self.box_shape {
            Some(shape) => shape.size() == size,
            None => BoxShape::for_size(size).is_ok_and(|shape| shape.rows() > 1),
        }
    }

    /// The size of a grid with this many cells.
    pub(super) fn size_of(&self, cells: usize) -> Option<usize> {
        Some(cells.isqrt()).filter(|&size| size * size == cells && self.allows(size))
    }

    /// The size that a damaged puzzle of this many cells most likely has.
    pub(super) fn likely_size(&self, cells: usize) -> usize {
        let slack = |size: usize| if [4, 6, 12, 16, 25, 36].contains(&size) { size / 2 } else { 2 };
        // A length near that of a 27×27 grid is far likelier a string of candidates.
        let near =
            |&size: &usize| self.allows(size) && size != 27 && cells.abs_diff(size * size) <= slack(size);
        let guess = || (Geometry::MIN_SIZE..=Geometry::MAX_SIZE).find(near).unwrap_or(9);
        self.box_shape.map_or_else(guess, BoxShape::size)
    }

    /// Whether [`classic`] reads as these options would.
    pub(super) fn allows_classic(&self) -> bool {
        self.box_shape.is_none_or(|shape| shape.rows() == 3 && shape.columns() == 3)
            && self.alphabet.as_ref().is_none_or(|alphabet| *alphabet == Alphabet::FROM_ONE)
            && self.format != InputFormat::Candidates
    }
}

/// The common case: 81 bytes, each a digit or a blank.
#[inline]
pub(super) fn is_classic(text: &[u8; 81]) -> bool {
    // No branch and no table, so that the loop compiles to vector instructions.
    let is_plain = |byte: u8| (byte.wrapping_sub(b'0') <= 9) | (byte == b'.');
    text.iter().fold(0, |faults, &byte| faults | u8::from(!is_plain(byte))) == 0
        || text.iter().all(|byte| is_plain(*byte) || b"_-*xX".contains(byte))
}

/// The puzzle in a text that [`is_classic`]. Inlined, it is built where it will be kept.
#[inline(always)]
pub(super) fn classic(text: &[u8; 81]) -> Puzzle {
    let geometry = Geometry::classic();
    let value = |byte: u8| if byte.wrapping_sub(b'0') <= 9 { byte.wrapping_sub(b'0') } else { 0 };
    Puzzle::from_parts(Alphabet::FROM_ONE, geometry, classic_values(text, value))
}

/// Reads a text that is all one puzzle, such as a field of a table.
pub(super) fn from_text(text: Token<'_>, options: &ReadOptions) -> Result<Parsed, Fault> {
    if options.allows_classic()
        && let Ok(text) = text.text.as_bytes().try_into()
        && is_classic(text)
    {
        return Ok(classic(text).into());
    }
    if let Some(variant) = variants::from_text(text, options) {
        return variant;
    }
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

/// Reads a token per cell: a symbol, a number, a list of candidates, or nothing for a blank.
pub(super) fn from_cells(cells: &[Token<'_>], start: usize, options: &ReadOptions) -> Result<Parsed, Fault> {
    let Some(size) = options.size_of(cells.len()) else {
        let has_nine = options.box_shape.is_none() && cells.iter().any(|cell| cell.text == "9");
        let size = options.likely_size(cells.len()).max(if has_nine { 9 } else { 0 });
        return Err(Fault::new(start, wrong_count(cells.len(), size)));
    };
    if size <= 9 && candidates::are_lists(cells) {
        return candidates::from_lists(cells, size, options);
    }
    let reading = Reading::new(cells, size, options.alphabet.as_ref());
    let blank = empty_grid(size, &reading, start, options)?;
    let values = cells.iter().map(|&cell| reading.value(cell)).collect::<Result<Values, _>>()?;
    let puzzle = Puzzle::from_parts(reading.alphabet, blank.geometry().clone(), values);
    Ok(Parsed { puzzle, warning: reading.warning })
}

/// A grid of a size that the options allow, in the reading's alphabet.
pub(super) fn empty_grid(
    size: usize,
    reading: &Reading,
    start: usize,
    options: &ReadOptions,
) -> Result<Puzzle, Fault> {
    let geometry =
        options.box_shape.map_or_else(|| Geometry::new(size), |shape| Ok(Geometry::with_boxes(shape)));
    let puzzle = geometry.and_then(|geometry| Puzzle::new(geometry).with_alphabet(reading.alphabet.clone()));
    puzzle.map_err(|error| Fault::new(start, error.to_string()))
}

pub(super) fn wrong_count(cells: usize, size: usize) -> String {
    let (side, max) = (cells.isqrt(), Geometry::MAX_SIZE);
    if cells >= MAX_TOKENS || side > max && side * side == cells {
        format!("more cells than the largest grid, {max}x{max}, has")
    } else if cells.abs_diff(729) <= 9 && size == 9 {
        format!("{cells} characters, expected 729 for candidates or 81 for clues")
    } else {
        format!("{}, expected {}", counted(cells, "cell"), size * size)
    }
}
