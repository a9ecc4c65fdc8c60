//! Pencil marks: a list of digits per cell, or a string with a place per cell and digit.
//! A cell with one candidate is a clue.

use super::symbols::Reading;
use crate::formats::read::options::{InputFormat, ReadOptions};
use crate::formats::read::record::{Fault, Parsed};
use crate::formats::read::tokens::{Token, counted, is_blank, quoted};
use crate::grid::{Digit, DigitSet, Game, Geometry, Puzzle};

/// Whether some cell holds several symbols. Beside a blank, they are a slip and not a list.
pub(super) fn are_lists(cells: &[Token<'_>]) -> bool {
    cells.iter().any(|cell| cell.text.len() > 1) && !cells.iter().any(|cell| cell.text.chars().all(is_blank))
}

pub(super) fn from_lists(cells: &[Token<'_>], size: usize, options: &ReadOptions) -> Result<Parsed, Fault> {
    // SudoCue puts `u` before a digit that the player placed.
    let bare = |cell: &Token<'_>| {
        usize::from(cell.text.len() == 2 && cell.text.starts_with('u') && options.alphabet.is_none())
    };
    let lists: Vec<_> = cells.iter().map(|cell| cell.part(&cell.text[bare(cell)..])).collect();
    let symbols: Vec<_> = lists.iter().flat_map(|list| list.characters().take(size)).collect();
    let reading = Reading::new(&symbols, size, options.alphabet.as_ref());
    let mut puzzle = reading.empty_grid(cells[0].offset, options)?;
    for (index, list) in lists.iter().enumerate().filter(|(_, list)| !list.text.chars().all(is_blank)) {
        let mut marks = DigitSet::EMPTY;
        for symbol in list.characters() {
            match Digit::new(reading.value(symbol)?) {
                Some(digit) if !marks.contains(digit) => marks.insert(digit),
                _ => {
                    return Err(Fault::new(
                        symbol.offset,
                        format!("{} is no list of candidates", quoted(list.text)),
                    ));
                }
            }
        }
        mark(&mut puzzle, index, marks);
    }
    let has_entries = cells.iter().any(|cell| bare(cell) == 1);
    let game = has_entries.then(|| Game::within(&puzzle, |index| bare(&cells[index]) == 1)).flatten();
    Ok(Parsed::from(puzzle).played(game))
}

/// Reads `size`³ symbols, or returns `None` if they are not a string of candidates.
pub(super) fn from_string(
    symbols: &[Token<'_>],
    start: usize,
    options: &ReadOptions,
) -> Option<Result<Parsed, Fault>> {
    let forced = options.format == InputFormat::Candidates;
    let mut sizes = Geometry::MIN_SIZE..=Geometry::MAX_SIZE;
    let Some(size) = sizes.find(|&size| size.pow(3) == symbols.len() && options.allows(size)) else {
        let expected = options.box_shape.map_or(9, |shape| shape.size()).pow(3);
        let message = format!("{}, expected {expected}", counted(symbols.len(), "character"));
        return forced.then(|| Err(Fault::new(start, message)));
    };
    let parsed = read_string(symbols, size, start, options);
    // 4³ is also 8², and 9³ is 27². Candidates leave something in nearly every cell, each in
    // its own place; the clues of a 27×27 grid include letters.
    let marks = symbols.iter().filter(|symbol| !symbol.text.chars().all(is_blank));
    let is_candidates = match size {
        _ if forced || options.size_of(symbols.len()).is_none() => true,
        9 if parsed.is_err() => {
            10 * marks.clone().filter(|mark| mark.text.parse::<u8>().is_ok()).count() > 9 * marks.count()
        }
        _ => parsed.is_ok() && marks.count() > size * size / 2,
    };
    is_candidates.then_some(parsed)
}

fn read_string(
    symbols: &[Token<'_>],
    size: usize,
    start: usize,
    options: &ReadOptions,
) -> Result<Parsed, Fault> {
    let reading = Reading::for_candidates(symbols, size, options.alphabet.as_ref());
    let mut puzzle = reading.empty_grid(start, options)?;
    for (index, places) in symbols.chunks(size).enumerate() {
        let mut marks = DigitSet::EMPTY;
        for (&symbol, expected) in places.iter().zip(DigitSet::up_to(size)) {
            match Digit::new(reading.value(symbol)?) {
                Some(digit) if digit == expected => marks.insert(digit),
                Some(_) => {
                    let (found, cell) = (quoted(symbol.text), puzzle.geometry().cells()[index]);
                    let expected = reading.alphabet.symbol(expected);
                    let message = format!("{found} in the place of candidate {expected} of {cell}");
                    return Err(Fault::new(symbol.offset, message));
                }
                None => {}
            }
        }
        mark(&mut puzzle, index, marks);
    }
    Ok(puzzle.into())
}

fn mark(puzzle: &mut Puzzle, index: usize, marks: DigitSet) {
    let cell = puzzle.geometry().cells()[index];
    match marks.single() {
        Some(digit) => puzzle.set_clue(cell, Some(digit)),
        None => puzzle.restrict(cell, marks),
    }
}
