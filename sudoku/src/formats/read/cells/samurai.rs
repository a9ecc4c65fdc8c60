//! The cells of a samurai: just its 369, or all 441 places of its square, or its five grids in turn.

use super::symbols::Reading;
use crate::formats::read::options::ReadOptions;
use crate::formats::read::record::{Fault, Parsed};
use crate::formats::read::tokens::{Token, is_blank};
use crate::grid::{Cell, Digit, Geometry, Puzzle};

const SIDE: usize = 21;

/// Reads them, unless they are not those of a samurai.
pub(super) fn from_cells(cells: &[Token<'_>], options: &ReadOptions) -> Option<Result<Parsed, Fault>> {
    if ![369, 405, SIDE * SIDE].contains(&cells.len()) || !options.allows(9) {
        return None;
    }
    let geometry = Geometry::samurai();
    let is_empty = |token: &Token<'_>| token.text.chars().all(is_blank);
    let places: Vec<Option<Cell>> = match cells.len() {
        369 => geometry.cells().iter().copied().map(Some).collect(),
        405 => {
            let rows = geometry.squares().iter().flat_map(|&first| &geometry.houses()[first..first + 9]);
            rows.flat_map(|row| row.cells()).copied().map(Some).collect()
        }
        _ => (0..SIDE * SIDE).map(|at| geometry.cell(at / SIDE, at % SIDE)).collect(),
    };
    // A plain grid of 21 rows has further digits, and clues between the five grids.
    let fits = |(token, place): (&Token<'_>, &Option<Cell>)| {
        is_empty(token) || place.is_some() && token.text.len() == 1 && token.text.parse::<u8>().is_ok()
    };
    if cells.len() == SIDE * SIDE && (cells.iter().all(is_empty) || !cells.iter().zip(&places).all(fits)) {
        return None;
    }
    let reading = Reading::new(cells, 9, options.alphabet.as_ref());
    let mut puzzle = Puzzle::from_parts(reading.alphabet.clone(), geometry, vec![0; 369].into());
    let filled = cells.iter().zip(places).try_for_each(|(&token, place)| {
        let Some((cell, digit)) = place.zip(Digit::new(reading.value(token)?)) else { return Ok(()) };
        if puzzle.clue(cell).is_some_and(|other| other != digit) {
            return Err(Fault::new(token.offset, format!("two grids of the samurai differ in {cell}")));
        }
        puzzle.set_clue(cell, Some(digit));
        Ok(())
    });
    Some(filled.map(|()| puzzle.into()))
}
