//! Game ids of Solo, of Simon Tatham's puzzles: `3x3:` and the clues. A jigsaw adds its regions, and a
//! killer its cages and their sums, each after a comma.

use std::collections::BTreeMap;
use std::error::Error;
use std::iter::repeat_n;

use crate::formats::read::options::ReadOptions;
use crate::formats::read::record::{Fault, Parsed};
use crate::formats::read::tokens::{Token, ends_word, is_cell};
use crate::grid::{BoxShape, Cell, Geometry, Puzzle};
use crate::variants::{Cage, Jigsaw, Preset};

type Outcome<T> = Result<T, Box<dyn Error>>;

struct Parameters<'a> {
    rows: usize,
    columns: usize,
    /// `j`, `x` and `k`, and letters for symmetry and difficulty, which are no rules.
    flags: &'a str,
}

fn parameters(text: &str) -> Option<Parameters<'_>> {
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    let number = |text: &str| text[..text.len() - text.trim_start_matches(is_digit).len()].parse::<u8>().ok();
    let (rows, rest) = (number(text)?.into(), text.trim_start_matches(is_digit));
    let (columns, flags) = match rest.strip_prefix('x').and_then(|rest| number(rest).zip(Some(rest))) {
        Some((columns, rest)) => (columns.into(), rest.trim_start_matches(is_digit)),
        None => (1, Some(rest).filter(|rest| rest.starts_with('j'))?),
    };
    flags.chars().all(|flag| "jxkrmadtbieu248".contains(flag)).then_some(Parameters { rows, columns, flags })
}

pub(super) fn find(text: Token<'_>) -> Option<Token<'_>> {
    memchr::memchr2(b':', b'#', text.text.as_bytes())?;
    let is_coded = |symbol: char| symbol.is_ascii_lowercase() || symbol.is_ascii_digit() || symbol == '_';
    let id = text.words(ends_word).find_map(|word| {
        // The game's web page has the id after a `#`.
        let id = word.text.split_once("solo.html#").map_or(word.text, |(_, id)| id);
        let (before, after) = id.split_once([':', '#'])?;
        let is_seed = id.contains('#') && after.len() > 9 && after.len() < 16 && after.parse::<u64>().is_ok();
        // A size may also label a string of plain cells.
        let is_plain = after.chars().all(is_cell) && after.len().isqrt().pow(2) == after.len();
        let is_id = after.chars().all(is_coded)
            && after.contains(|symbol: char| !symbol.is_ascii_digit())
            && !is_plain;
        // Only a jigsaw or a killer has no clues, and more follows them.
        let is_word = !after.contains(|symbol: char| symbol.is_ascii_digit())
            && !text.rest_from(word).text[word.text.len()..].starts_with(',');
        parameters(before).filter(|_| is_seed || is_id && !is_word).map(|_| word.part(id))
    })?;
    let rest = text.rest_from(id);
    rest.fields(|symbol| symbol != ',' && ends_word(symbol)).next()
}

pub(super) fn read(text: Token<'_>, _: &ReadOptions) -> Result<Parsed, Fault> {
    puzzle(text.text)
        .map(Parsed::from)
        .map_err(|cause| Fault::new(text.offset, format!("in a Solo id: {cause}")))
}

fn puzzle(id: &str) -> Outcome<Puzzle> {
    let (before, after) =
        id.split_once(':').ok_or("a random seed holds no puzzle: copy the game's specific id")?;
    let Parameters { rows, columns, flags } = parameters(before).ok_or("its size is unknown")?;
    let geometry = Geometry::with_boxes(BoxShape::new(rows, columns)?);
    let mut parts = after.split(',');
    let mut next = |what| parts.next().ok_or_else(|| format!("the {what} are missing"));
    let clues: Vec<u8> =
        numbers(next("clues")?, &geometry)?.into_iter().map(u8::try_from).collect::<Result<_, _>>()?;
    let mut puzzle = Puzzle::from_values(geometry.clone(), &clues)?;
    if flags.contains('j') || columns == 1 {
        puzzle = puzzle.with_variant(Jigsaw::new(areas(next("regions")?, geometry.size())?))?;
    }
    if flags.contains('x') {
        puzzle = Preset::Diagonal.apply(puzzle)?;
    }
    if flags.contains('k') {
        let mut cages = BTreeMap::<usize, Vec<Cell>>::new();
        for (area, &cell) in areas(next("cages")?, geometry.size())?.into_iter().zip(geometry.cells()) {
            cages.entry(area).or_default().push(cell);
        }
        let sums = numbers(next("sums")?, &geometry)?;
        for cells in cages.into_values() {
            let own: Vec<u32> = cells.iter().map(|cell| sums[cell.index()]).filter(|&sum| sum > 0).collect();
            puzzle = puzzle.with_variant(match own[..] {
                [] => Cage::without_total(cells),
                [sum] => Cage::new(cells, sum),
                _ => return Err(format!("the cage of {} has several sums", cells[0]).into()),
            })?;
        }
    }
    Ok(puzzle)
}

/// A number per cell. A letter is a run of blanks, from `a` for one, and `_` parts two numbers.
fn numbers(text: &str, geometry: &Geometry) -> Outcome<Vec<u32>> {
    let (mut numbers, expected) = (Vec::new(), geometry.cells().len());
    for piece in text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        match piece {
            _ if numbers.len() > 2 * expected => return Err(format!("more than {expected} cells").into()),
            b"_" => {}
            [letter @ b'a'..=b'z'] => numbers.extend(repeat_n(0, usize::from(letter - b'a') + 1)),
            _ => numbers.push(str::from_utf8(piece)?.parse()?),
        }
    }
    match numbers.len() {
        found if found == expected => Ok(numbers),
        found => Err(format!("{found} cells, expected {expected}").into()),
    }
}

/// A label per cell, from the walls between cells: first along each row, and then down each column.
/// A letter counts the open places before the next wall, `_` is none, and `z` is 25 and no wall.
fn areas(text: &str, size: usize) -> Outcome<Vec<usize>> {
    let inner = size * (size - 1);
    let mut walls = Vec::new();
    for symbol in text.bytes().take(2 * inner + 2) {
        match symbol {
            b'_' => walls.push(true),
            b'z' => walls.extend([false; 25]),
            b'a'..=b'y' => walls.extend(repeat_n(false, usize::from(symbol - b'a') + 1).chain([true])),
            _ => return Err("walls are written with small letters and `_`".into()),
        }
    }
    // One more wall ends the list.
    if walls.len() != 2 * inner + 1 {
        return Err("its walls do not fit the grid".into());
    }
    let mut labels: Vec<usize> = (0..size * size).collect();
    for place in (0..2 * inner).filter(|&place| !walls[place]) {
        let (line, step) = (place % inner / (size - 1), place % (size - 1));
        let (cell, stride) = if place < inner { (line * size + step, 1) } else { (step * size + line, size) };
        let (kept, joined) = (labels[cell], labels[cell + stride]);
        labels.iter_mut().filter(|label| **label == joined).for_each(|label| *label = kept);
    }
    Ok(labels)
}
