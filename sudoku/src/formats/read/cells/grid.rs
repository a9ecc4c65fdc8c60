//! Makes a puzzle of a token per cell, whichever format the tokens came from.

use super::looks::{is_ascending, is_oversized_row};
use super::symbols::Reading;
use super::{candidates, samurai};
use crate::formats::read::options::ReadOptions;
use crate::formats::read::record::{Fault, Parsed};
use crate::formats::read::tokens::{Token, counted, is_blank, quoted};
use crate::grid::{Geometry, Puzzle, Values};

/// More tokens than this make no puzzle, so they need not be kept.
pub(in crate::formats::read) const MAX_TOKENS: usize = Geometry::MAX_SIZE.pow(3) + 1;

/// As [`from_cells`], for a grid in rows, where some cells may be blank and others list candidates.
pub(in crate::formats::read) fn from_rows(
    cells: &[Token<'_>],
    options: &ReadOptions,
) -> Result<Parsed, Fault> {
    let is_blank = |cell: &Token<'_>| cell.text.chars().all(is_blank);
    let lists: Vec<_> = cells.iter().filter(|cell| cell.text.len() > 1 && !is_blank(cell)).collect();
    let are_lists =
        !lists.is_empty() && lists.iter().all(|list| is_ascending(list.text.trim_start_matches('u')));
    match options.size_of(cells.len()) {
        Some(size) if size <= 9 && are_lists && cells.iter().any(is_blank) => {
            let doubt = match lists[..] {
                [list] if !list.text.starts_with('u') => Some(format!(
                    "{} is read as a cell's pencil marks, though no other cell has any",
                    quoted(list.text)
                )),
                _ => None,
            };
            Ok(candidates::from_lists(cells, size, options)?.warning_of(doubt))
        }
        _ => from_cells(cells, 0, options),
    }
}

/// Reads a token per cell: a symbol, a number, a list of candidates, or nothing for a blank.
pub(in crate::formats::read) fn from_cells(
    cells: &[Token<'_>],
    start: usize,
    options: &ReadOptions,
) -> Result<Parsed, Fault> {
    if options.box_shape.is_none() && is_oversized_row(cells) {
        let (width, max) = (cells.len(), Geometry::MAX_SIZE);
        return Err(Fault::new(
            start,
            format!("a row of {width} cells, but the largest grid is {max}x{max}"),
        ));
    }
    if let Some(parsed) = samurai::from_cells(cells, options) {
        return parsed;
    }
    let Some(size) = options.size_of(cells.len()) else {
        let has_nine = options.box_shape.is_none() && cells.iter().any(|cell| cell.text == "9");
        let size = options.likely_size(cells.len()).max(if has_nine { 9 } else { 0 });
        return Err(Fault::new(start, wrong_count(cells.len(), size)));
    };
    if size <= 9 && candidates::are_lists(cells) {
        return candidates::from_lists(cells, size, options);
    }
    let reading = Reading::new(cells, size, options.alphabet.as_ref());
    let blank = reading.empty_grid(start, options)?;
    let values = cells.iter().map(|&cell| reading.value(cell)).collect::<Result<Values, _>>()?;
    let puzzle = Puzzle::from_parts(reading.alphabet, blank.geometry().clone(), values);
    Ok(Parsed::from(puzzle).warning_of(reading.warning))
}

pub(in crate::formats::read) fn wrong_count(cells: usize, size: usize) -> String {
    let (side, max) = (cells.isqrt(), Geometry::MAX_SIZE);
    if cells >= MAX_TOKENS || side > max && side * side == cells {
        format!("more cells than the largest grid, {max}x{max}, has")
    } else if cells.abs_diff(729) <= 9 && size == 9 {
        format!("{cells} characters, expected 729 for candidates or 81 for clues")
    } else {
        format!("{}, expected {}", counted(cells, "cell"), size * size)
    }
}
