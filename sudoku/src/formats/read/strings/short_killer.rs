//! Short killer strings: a cage's sum in one cell, and in its others an arrow to a cell of the same cage.

use std::collections::BTreeMap;

use crate::formats::read::options::ReadOptions;
use crate::formats::read::record::{Fault, Parsed};
use crate::formats::read::tokens::{Token, is_space, quoted};
use crate::grid::{Cell, Geometry, Puzzle};
use crate::variants::Cage;

const SUMS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";
/// In reading order around a cell, whose own place is the space.
const ARROWS: &str = "`^'< >,v.";

pub(super) fn find<'a>(text: Token<'a>) -> Option<Token<'a>> {
    memchr::memchr(b'^', text.text.as_bytes())?;
    let is_killer = |word: &Token<'_>| {
        (65..100).contains(&word.text.len())
            && word.text.matches(['<', '^', '>', 'v']).count() >= 16
            && word.text.contains(|symbol: char| symbol.is_ascii_uppercase() || symbol.is_ascii_digit())
    };
    // A comma is an arrow too, unless it ends a field.
    let words = text.words(|symbol| is_space(symbol) || "\";".contains(symbol));
    let narrowed = |word: Token<'a>| match word.text.len() {
        81 => word,
        _ => word.fields(|symbol| symbol == ',').find(is_killer).unwrap_or(word),
    };
    words.map(narrowed).find(is_killer)
}

pub(super) fn read(text: Token<'_>, _: &ReadOptions) -> Result<Parsed, Fault> {
    let (geometry, symbols) = (Geometry::classic(), text.characters().collect::<Vec<_>>());
    if symbols.len() != 81 {
        return Err(Fault::new(
            text.offset,
            format!("{} cells in a killer string, expected 81", symbols.len()),
        ));
    }
    let mut cages = BTreeMap::<(Cell, usize), Vec<Cell>>::new();
    for &cell in geometry.cells() {
        cages.entry(head(cell, &symbols, &geometry)?).or_default().push(cell);
    }
    let mut cages = cages.into_iter().filter(|((_, sum), cells)| *sum > 0 || cells.len() > 1);
    let puzzle = cages.try_fold(Puzzle::new(geometry), |puzzle, ((_, sum), cells)| {
        puzzle.with_variant(if sum == 0 { Cage::without_total(cells) } else { Cage::new(cells, sum as u32) })
    });
    puzzle.map(Parsed::from).map_err(|error| Fault::new(text.offset, error.to_string()))
}

/// The cell to which the arrows lead from `start`, and its sum.
fn head(start: Cell, symbols: &[Token<'_>], geometry: &Geometry) -> Result<(Cell, usize), Fault> {
    let mut cell = start;
    for _ in symbols {
        let Token { text, offset } = symbols[cell.index()];
        if let Some(sum) = SUMS.find(text) {
            return Ok((cell, sum));
        }
        let arrow = ARROWS
            .find(text)
            .ok_or_else(|| Fault::new(offset, format!("{} is neither a sum nor an arrow", quoted(text))))?;
        let next = geometry
            .cell((cell.row() + arrow / 3).wrapping_sub(1), (cell.column() + arrow % 3).wrapping_sub(1));
        cell =
            next.ok_or_else(|| Fault::new(offset, format!("the arrow in {cell} points out of the grid")))?;
    }
    Err(Fault::new(symbols[start.index()].offset, format!("the arrows from {start} go round in a circle")))
}
