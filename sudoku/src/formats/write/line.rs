//! A puzzle on one line.

use crate::grid::Puzzle;

#[inline]
pub(super) fn write(puzzle: &Puzzle, out: &mut Vec<u8>) {
    if puzzle.has_pencil_marks() {
        write_candidates(puzzle, out);
    } else {
        puzzle.alphabet().write_line(puzzle.values(), out);
    }
}

/// A place per cell and digit, which numbers have no room in.
fn write_candidates(puzzle: &Puzzle, out: &mut Vec<u8>) {
    let geometry = puzzle.geometry();
    let usual = geometry.alphabet();
    let alphabet = if puzzle.alphabet().symbols().is_some() { puzzle.alphabet() } else { &usual };
    let places = |&cell| {
        let candidates = puzzle.candidates(cell);
        geometry.digits().iter().map(move |digit| if candidates.contains(digit) { digit.get() } else { 0 })
    };
    alphabet.write_line(&geometry.cells().iter().flat_map(places).collect::<Vec<_>>(), out);
}
