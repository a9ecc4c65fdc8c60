//! Whether text looks like cells. What does is a puzzle or an error, and is never passed over.

use crate::formats::read::tokens::{Token, is_blank, is_cell};
use crate::grid::Geometry;

/// Whether a field is too like a puzzle to be passed over as an id, a note or a word.
pub(in crate::formats::read) fn looks_like_puzzle(field: &str) -> bool {
    let is_rule = field.chars().all(|symbol| "-*_+".contains(symbol));
    !is_rule && looks_like_cells(field, 14)
}

pub(in crate::formats::read) fn looks_like_cells(text: &str, shortest: usize) -> bool {
    let count = |test: fn(char) -> bool| text.chars().filter(|&symbol| test(symbol)).count();
    let width = text.chars().count();
    if width < shortest {
        return false;
    }
    let symbols = count(|symbol| symbol.is_ascii_alphanumeric() || is_blank(symbol));
    let one_case =
        count(|c| c.is_ascii_lowercase() && c != 'x').min(count(|c| c.is_ascii_uppercase() && c != 'X')) <= 1;
    // Hashes and words have letters too, but few dots, and are shorter than a big grid.
    let lettered = width > 64 || 5 * count(|symbol| symbol == '.') >= width;
    100 * count(is_cell) >= 85 * width || lettered && (one_case || width > 128) && 100 * symbols >= 93 * width
}

/// Whether `text` could be a list of candidates.
pub(in crate::formats::read) fn is_ascending(text: &str) -> bool {
    text.bytes().all(|byte| byte > b'0') && text.as_bytes().is_sorted_by(|a, b| a < b)
}

/// Whether a clue occurs twice, as it cannot in one row.
pub(in crate::formats::read) fn repeats_a_clue(cells: &[Token<'_>]) -> bool {
    let mut clues: Vec<&str> =
        cells.iter().map(|cell| cell.text).filter(|text| !text.chars().all(is_blank)).collect();
    clues.sort_unstable();
    clues.windows(2).any(|pair| pair[0] == pair[1])
}

/// Whether these numbers are one row of a grid that is too large, and not a damaged puzzle.
pub(in crate::formats::read) fn is_oversized_row(cells: &[Token<'_>]) -> bool {
    let is_large =
        |cell: &Token<'_>| cell.text.parse().is_ok_and(|number: usize| number > cells.len().isqrt().max(9));
    (Geometry::MAX_SIZE + 2..=144).contains(&cells.len())
        && (cells.len() == 49 || cells.iter().filter(|cell| is_large(cell)).count() > 1)
        && !repeats_a_clue(cells)
}
