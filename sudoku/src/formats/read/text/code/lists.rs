//! Lists of cells, and lists of those, as puzzles.

use crate::formats::read::cells::{from_cells, repeats_a_clue};
use crate::formats::read::options::ReadOptions;
use crate::formats::read::record::{Fault, Location, ReadError, Record, place};
use crate::formats::read::tokens::{Token, counted, is_blank, is_cell, is_separator};
use crate::grid::Geometry;

/// A list with fewer cells is not meant as a whole puzzle.
pub(super) const FEWEST_CELLS: usize = 14;

/// More than the bytes that an item keeps.
const STRIDE: usize = 256;

/// A cell that outlives its line.
pub(in crate::formats::read::text) struct Item {
    pub(super) text: String,
    /// In its line.
    pub(super) offset: usize,
    pub(super) location: Location,
}

impl Item {
    pub(in crate::formats::read::text) fn token(&self) -> Token<'_> {
        Token { text: &self.text, offset: self.offset }
    }
}

pub(super) fn has_blank(items: &[Item]) -> bool {
    items.iter().any(|item| item.text.chars().all(is_blank))
}

/// The cells of a string that is a row: `53..7....`, `5 3 0 0 7 0 0 0 0`, or with spaces as blanks.
pub(super) fn row_in(text: Token<'_>) -> Option<Vec<Token<'_>>> {
    let text = text.part(text.text.trim_end_matches("\\n"));
    if text.text.len() > 4 * Geometry::MAX_SIZE {
        return None;
    }
    let words: Vec<_> = text.words(is_separator).collect();
    let cells: Vec<_> =
        if text.width() == 9 && !text.text.contains(|symbol| symbol != ' ' && is_separator(symbol)) {
            text.characters().map(|cell| cell.trim(char::is_whitespace)).collect()
        } else if words.iter().all(|word| word.width() <= 2) && words.len() >= Geometry::MIN_SIZE {
            words
        } else {
            words.iter().flat_map(|word| word.characters()).collect()
        };
    let plain = cells.iter().filter(|cell| cell.text.chars().all(is_cell)).count();
    let is_lettered = cells.len() >= 9
        && plain > 0
        && !text.text.contains(|symbol: char| symbol.is_lowercase() || symbol == ' ');
    ((Geometry::MIN_SIZE..=Geometry::MAX_SIZE).contains(&cells.len())
        && (4 * plain >= 3 * cells.len() || is_lettered))
        .then_some(cells)
}

/// Whether a list is all of a puzzle, and not one row.
pub(super) fn is_whole(items: &[Item], options: &ReadOptions) -> bool {
    let is_small = |item: &Item| {
        item.text.chars().all(is_blank)
            || item.text.parse().is_ok_and(|digit: usize| digit <= items.len().isqrt())
    };
    let repeats = || repeats_a_clue(&items.iter().map(Item::token).collect::<Vec<_>>());
    items.len() > Geometry::MAX_SIZE
        || options.size_of(items.len()).is_some()
            && (options.box_shape.is_some() || items.iter().all(is_small) && repeats())
}

/// Reads the rows of a grid, or one list of all its cells.
pub(super) fn read(rows: &[Vec<Item>], options: &ReadOptions) -> Result<Record, ReadError> {
    let items: Vec<&Item> = rows.iter().flatten().collect();
    let (size, width) = (rows.len(), rows[0].len());
    let parsed = match rows.iter().position(|row| row.len() != size).filter(|_| size > 1) {
        Some(_) if rows.iter().all(|row| row.len() == width) => {
            Err(Fault::new(0, format!("{size} rows of {width} cells, expected {width} rows")))
        }
        Some(index) => {
            let (start, found) =
                (rows[..index].iter().map(Vec::len).sum(), counted(rows[index].len(), "cell"));
            Err(Fault::new(start, format!("{found} in row {}, expected {size}", index + 1)))
        }
        None => {
            // An offset counts items, in steps that leave room for the characters of each.
            let cells: Vec<_> = (0..)
                .zip(&items)
                .map(|(index, item)| Token { text: &item.text, offset: index * STRIDE })
                .collect();
            from_cells(&cells, 0, options).map_err(|fault| Fault { offset: fault.offset / STRIDE, ..fault })
        }
    };
    place(parsed, 0, |index| items[index].location)
}
