//! OpenSudoku: a `<game>` per puzzle, whose attribute holds 81 digits or the cells as the app saved them.

use super::element::Element;
use crate::formats::read::cells::{MAX_TOKENS, from_cells};
use crate::formats::read::options::ReadOptions;
use crate::formats::read::record::{Fault, Parsed};
use crate::formats::read::strings;
use crate::formats::read::tokens::{Token, quoted};
use crate::grid::{Digit, DigitSet, Game};

pub(super) fn read(game: &Element, options: &ReadOptions) -> Result<Parsed, Fault> {
    let data = ["data", "cells_data"].into_iter().find_map(|name| game.attribute(name).transpose());
    let text = data.ok_or_else(|| Fault::new(0, "a game without `data` or `cells_data`"))??;
    let parsed = if text.contains('|') {
        saved_cells(&text, options)
    } else {
        strings::read(Token::whole(&text), options)
    };
    parsed.map_err(|fault| {
        // A value with entities does not stand in the tag as it reads.
        let offset = game.tag.find(&*text).map_or(0, |start| 1 + start + fault.offset.min(text.len()));
        Fault { offset, ..fault }
    })
}

/// Each cell is its value, its marks, and whether the player may edit it, with a bar after each. Version 4
/// added a second kind of marks and version 5 a colour. Version 2 doubled a bar by mistake.
fn saved_cells(text: &str, options: &ReadOptions) -> Result<Parsed, Fault> {
    let versioned =
        text.strip_prefix("version:").and_then(|rest| rest.trim_start().split_once(char::is_whitespace));
    let (version, cells) = versioned.unwrap_or(("1", text));
    let length = match version {
        "1" | "2" | "3" => 3,
        "4" => 4,
        "5" => 5,
        _ => {
            return Err(Fault::new(
                0,
                format!("saved cells of version {}: 1 to 5 are known", quoted(version)),
            ));
        }
    };
    let fields: Vec<&str> =
        cells.split('|').map(str::trim).filter(|field| !field.is_empty()).take(MAX_TOKENS).collect();
    let clues = fields.chunks(length).map(|cell| match *cell {
        [value, .., "0"] if cell.len() == length => Ok(Token::whole(value)),
        [_, .., "1"] if cell.len() == length => Ok(Token::whole(".")),
        _ => Err(Fault::new(0, format!("{} is no saved cell", quoted(&cell.join("|"))))),
    });
    let parsed = from_cells(&clues.collect::<Result<Vec<_>, _>>()?, 0, options)?;
    let mut game = Game::new(parsed.puzzle.clone());
    for (&cell, saved) in parsed.puzzle.geometry().cells().iter().zip(fields.chunks(length)) {
        game.enter(cell, saved[0].parse().ok().and_then(Digit::new));
        game.mark(cell, marks(saved[if length == 3 { 1 } else { 2 }], version));
    }
    Ok(parsed.played(Some(game)))
}

/// Version 1 lists the digits, and later ones have a bit for each. Of two kinds, the second is in the centre.
fn marks(text: &str, version: &str) -> DigitSet {
    match version {
        "1" => text.split(',').flat_map(|digit| Digit::new(digit.parse().ok()?)).collect(),
        _ => DigitSet::from_bits(text.parse::<u16>().unwrap_or(0).into()),
    }
}
