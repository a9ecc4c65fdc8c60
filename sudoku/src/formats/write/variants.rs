//! Puzzles that are more than their cells, on one line.

use crate::formats::fpuzzles;
use crate::formats::terms::{self, Reach};
use crate::grid::{Geometry, Puzzle};
use crate::variants::{Cage, Diagonal, Jigsaw};

/// The shortest form that holds all of the puzzle.
pub(super) fn line(puzzle: &Puzzle) -> Result<String, &'static str> {
    let may_be_short = !puzzle.has_notes() && puzzle.geometry().is_ordinary();
    let short = may_be_short.then(|| killer(puzzle).or_else(|| jigsaw(puzzle))).flatten();
    short.map_or_else(|| link(puzzle).or_else(|_| terms::text(puzzle, Reach::Ours)), Ok)
}

pub(super) fn link(puzzle: &Puzzle) -> Result<String, &'static str> {
    Ok(format!("https://www.f-puzzles.com/?load={}", fpuzzles::link::pack(&fpuzzles::json(puzzle)?)))
}

/// Servers shorten `//` in a path, so its slashes are escaped.
pub(super) fn sudokupad_link(puzzle: &Puzzle) -> Result<String, &'static str> {
    let packed = fpuzzles::link::pack(&fpuzzles::json(puzzle)?);
    Ok(format!("https://sudokupad.app/fpuzzles{}", packed.replace('/', "%2F")))
}

/// That of f-puzzles, which gets the key `puzzle` too, so that scripts find the clues in every object.
/// Where that cannot hold the puzzle, the key has all of it, as terms.
pub(super) fn json(puzzle: &Puzzle) -> Result<String, &'static str> {
    let Ok(mut json) = fpuzzles::json(puzzle) else {
        return Ok(serde_json::json!({ "puzzle": terms::text(puzzle, Reach::Ours)? }).to_string());
    };
    let mut cells = Vec::new();
    super::line::write(puzzle, &mut cells);
    json["puzzle"] = String::from_utf8_lossy(&cells).into();
    Ok(json.to_string())
}

/// For cages with totals that tile a grid without clues.
fn killer(puzzle: &Puzzle) -> Option<String> {
    let (geometry, cages) = (puzzle.geometry(), puzzle.variants_of::<Cage>().count());
    let diagonals = geometry.houses().len().checked_sub(3 * geometry.size())?;
    let is_bare = puzzle.clues().next().is_none() && !puzzle.has_pencil_marks();
    let has_both = [Diagonal::Falling, Diagonal::Rising]
        .iter()
        .all(|own| puzzle.variants_of::<Diagonal>().any(|other| other == own));
    let is_killer =
        is_bare && diagonals == 2 * usize::from(has_both) && puzzle.variants().count() == cages + diagonals;
    let mut numbers = vec![None; geometry.cells().len()];
    for (id, cage) in puzzle.variants_of::<Cage>().enumerate() {
        let number = u32::from(u16::try_from(cage.total?).ok().filter(|&total| total > 0)?) * 256
            + u32::from(u8::try_from(id).ok()?);
        cage.cells.iter().all(|cell| numbers[cell.index()].replace(number).is_none()).then_some(())?;
    }
    let numbers: String =
        numbers.into_iter().map(|number| Some(format!("{}:", number?))).collect::<Option<_>>()?;
    let (shape, flags) = (geometry.box_shape()?, if has_both { "d" } else { "" });
    is_killer.then(|| format!("{shape}:{flags}:k:{numbers}"))
}

/// For connected regions and clues alone.
fn jigsaw(puzzle: &Puzzle) -> Option<String> {
    const LABELS: &[u8; Geometry::MAX_SIZE] = b"123456789ABCDEFGHIJKLMNOPQRSTUVWXYZa";
    let (geometry, regions) = (puzzle.geometry(), puzzle.variants_of::<Jigsaw>().next()?);
    let is_plain = puzzle.variants().count() == 1
        && geometry.houses().len() == 3 * geometry.size()
        && !puzzle.has_pencil_marks()
        && puzzle.alphabet().symbols().is_some()
        && regions.is_connected(geometry);
    let labels: String = regions.0.iter().map(|&region| char::from(LABELS[region])).collect();
    is_plain.then(|| format!("{puzzle} {labels}"))
}
