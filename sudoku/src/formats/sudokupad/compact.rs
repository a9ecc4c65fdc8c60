//! The links of classic puzzles: `scf`, a symbol for each digit and the blanks after it, and then any settings.

use crate::formats::setting::{Reading, add};
use crate::grid::{Geometry, Puzzle};
use crate::prose::quoted;
use crate::variants::{Preset, Windoku};

const CELLS: usize = 81;
const SYMBOLS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwx";

pub(in crate::formats) fn read(mut text: &str) -> Result<Reading, String> {
    let mut values = Vec::new();
    while let Some(code) =
        text.chars().next().and_then(|symbol| SYMBOLS.find(symbol)).filter(|_| values.len() < CELLS)
    {
        values.push((code % 10) as u8);
        values.resize(values.len() + code / 10, 0);
        text = &text[1..];
    }
    if values.len() < CELLS && !text.is_empty() && !text.starts_with('*') {
        return Err("the link is damaged".into());
    }
    // The blanks at the end may be left out.
    values.resize(CELLS, 0);
    let mut puzzle = Puzzle::from_values(Geometry::classic(), &values).map_err(|error| error.to_string())?;
    while let Some(setting) = text.chars().next() {
        text = &text[setting.len_utf8()..];
        match setting {
            '*' => {}
            'w' => puzzle = add(puzzle, Windoku)?,
            'x' => puzzle = Preset::Diagonal.apply(puzzle).map_err(|error| error.to_string())?,
            // A title or an author.
            't' | 'a' => text = text.split_once('*').map_or("", |(_, rest)| rest),
            _ => return Err(format!("unknown setting {}", quoted(&setting.to_string()))),
        }
    }
    Ok(Reading { puzzle, warning: None, game: None })
}
