//! HoDoKu's library: `:technique:digits:grid:struck:…`, where `+` marks a digit that the player placed.

use crate::formats::read::cells::from_cells;
use crate::formats::read::options::ReadOptions;
use crate::formats::read::record::{Fault, Parsed};
use crate::formats::read::tokens::{Token, ends_word, is_cell, is_quote, is_space, quoted};
use crate::grid::{Digit, DigitSet, Game};

pub(super) fn find(text: Token<'_>) -> Option<Token<'_>> {
    memchr::memchr2(b':', b'+', text.text.as_bytes())?;
    let word = text.words(ends_word).find(|word| is_entry(word.text) || is_bare_grid(word.text))?;
    let rest = text.rest_from(word);
    // The struck candidates have spaces between them.
    let ends = |symbol| is_quote(symbol) || ",;\t#".contains(symbol);
    if is_entry(word.text) { rest.fields(ends).next() } else { Some(word) }
}

fn is_entry(word: &str) -> bool {
    let mut fields = word.split(':');
    fields.next() == Some("")
        && fields
            .next()
            .is_some_and(|code| code.len() >= 4 && code.starts_with(|first: char| first.is_ascii_digit()))
        && fields.nth(1).is_some_and(|grid| grid.len() > 64)
}

fn is_bare_grid(word: &str) -> bool {
    let placed = word.as_bytes().windows(2).filter(|pair| matches!(pair, [b'+', b'1'..=b'9'])).count();
    placed > 0 && word.len() == 81 + placed && word.chars().all(is_cell) && word.contains(['.', '0'])
}

pub(super) fn read(text: Token<'_>, options: &ReadOptions) -> Result<Parsed, Fault> {
    let mut fields = text.fields(|symbol| symbol == ':');
    let grid = fields.nth(3).unwrap_or(text);
    // The struck candidates belong to the player's position, so the placed digits count as clues.
    let cells: Vec<_> = grid.characters().filter(|cell| cell.text != "+").collect();
    if cells.len() != 81 {
        return Err(Fault::new(grid.offset, format!("{} cells, expected 81", cells.len())));
    }
    let mut parsed = from_cells(&cells, grid.offset, options)?;
    for struck in fields.next().into_iter().flat_map(|field| field.words(is_space)) {
        let candidate = match *struck.text.as_bytes() {
            [digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] => Digit::new(digit - b'0')
                .zip(parsed.puzzle.geometry().cell(usize::from(row - b'1'), usize::from(column - b'1'))),
            _ => None,
        };
        let (digit, cell) = candidate.ok_or_else(|| {
            let found = quoted(struck.text);
            Fault::new(
                struck.offset,
                format!("{found} is no struck candidate: expected a digit, a row and a column"),
            )
        })?;
        if parsed.puzzle.clue(cell).is_none() {
            let mut others = DigitSet::up_to(9);
            others.remove(digit);
            parsed.puzzle.restrict(cell, others);
        }
    }
    let is_entry = |index: usize| grid.text[..cells[index].offset - grid.offset].ends_with('+');
    let game = grid.text.contains('+').then(|| Game::within(&parsed.puzzle, is_entry)).flatten();
    Ok(parsed.played(game))
}
