//! The killer strings of SumoCue and JSudoku: `3x3::k:`, then per cell its cage's sum × 256 + its id.

use std::collections::BTreeMap;

use crate::formats::read::cells::MAX_TOKENS;
use crate::formats::read::options::ReadOptions;
use crate::formats::read::record::{Fault, Parsed};
use crate::formats::read::tokens::{Token, counted, ends_word, quoted};
use crate::grid::{BoxShape, Cell, Geometry, Puzzle};
use crate::variants::{Cage, Preset};

pub(super) fn find(text: Token<'_>) -> Option<Token<'_>> {
    text.text.contains(":k").then(|| text.words(ends_word).find(|word| is_killer(word.text)))?
}

fn is_killer(word: &str) -> bool {
    let mut fields = word.split(':');
    fields.next().is_some_and(|shape| shape.len() <= 4 && shape.parse::<BoxShape>().is_ok())
        && fields.nth(1) == Some("k")
}

pub(super) fn read(text: Token<'_>, _: &ReadOptions) -> Result<Parsed, Fault> {
    let fields: Vec<_> =
        text.trim(|symbol| symbol == ':').fields(|symbol| symbol == ':').take(MAX_TOKENS).collect();
    let (flags, numbers) = (fields[1], &fields[3..]);
    let whole = |cause: String| Fault::new(text.offset, cause);
    let geometry =
        Geometry::with_boxes(fields[0].text.parse::<BoxShape>().map_err(|error| whole(error.to_string()))?);
    if numbers.len() != geometry.cells().len() {
        let (found, expected) = (counted(numbers.len(), "cell"), geometry.cells().len());
        return Err(whole(format!("{found} in a killer string, expected {expected}")));
    }
    let mut cages = BTreeMap::<u32, (u32, Vec<Cell>)>::new();
    for (&cell, field) in geometry.cells().iter().zip(numbers) {
        let fault = |cause: String| Fault::new(field.offset, cause);
        let number: u32 =
            field.text.parse().map_err(|_| fault(format!("{} is no number", quoted(field.text))))?;
        let (sum, cells) = cages.entry(number % 256).or_insert((number / 256, Vec::new()));
        if *sum != number / 256 {
            return Err(fault(format!(
                "the cage of {} has the sum {sum}, but {} at {cell}",
                cells[0],
                number / 256
            )));
        }
        cells.push(cell);
    }
    let mut puzzle = match flags.text {
        "" => Ok(Puzzle::new(geometry)),
        "d" => Preset::Diagonal.apply(Puzzle::new(geometry)),
        other => return Err(Fault::new(flags.offset, format!("unknown killer option {}", quoted(other)))),
    };
    for (sum, cells) in cages.into_values() {
        let cage = if sum == 0 { Cage::without_total(cells) } else { Cage::new(cells, sum) };
        puzzle = puzzle.and_then(|puzzle| puzzle.with_variant(cage));
    }
    puzzle.map(Parsed::from).map_err(|error| whole(error.to_string()))
}
