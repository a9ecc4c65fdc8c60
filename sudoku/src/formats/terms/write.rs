//! From a puzzle to terms.

use super::{grid, is_built_in};
use crate::grid::{Geometry, Puzzle};
use crate::variants::Form;

/// The limit of the Interactive Sudoku Solver on rows, columns and digits.
const MAX_ISS_SIZE: usize = 16;

/// Who has to be able to read a text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    /// Our own reader, which takes any grid, and the user's kinds of term.
    Ours,
    Iss,
}

/// It opens with the shape, so that puzzles can follow each other. An error names what cannot be written.
pub(crate) fn text(puzzle: &Puzzle, reach: Reach) -> Result<String, &'static str> {
    let geometry = puzzle.geometry();
    if reach == Reach::Iss && geometry.has_gaps() {
        return Err("overlapping grids");
    } else if reach == Reach::Iss
        && geometry.size().max(geometry.rows()).max(geometry.columns()) > MAX_ISS_SIZE
    {
        return Err("more than 16 digits, rows or columns");
    }
    let mut form = Form::new(puzzle);
    grid::write(&mut form);
    rules(form, None, reach)
}

pub(crate) fn link(puzzle: &Puzzle) -> Result<String, &'static str> {
    Ok(format!(
        "https://sigh.github.io/Interactive-Sudoku-Solver/?q={}",
        text(puzzle, Reach::Iss)?.replace('%', "%25")
    ))
}

/// What `form` has, then the variants, the sets that neither they nor an `outer` grid state, and the clues.
fn rules(mut form: Form<'_>, outer: Option<&Geometry>, reach: Reach) -> Result<String, &'static str> {
    let (puzzle, mut text) = (form.puzzle(), form.text.take().unwrap_or_default());
    let geometry = puzzle.geometry();
    for variant in puzzle.variants() {
        variant.save(&mut form);
        let terms = form.text.take().ok_or(variant.name())?;
        let mut kinds = terms.split('.').flat_map(|term| term.split('~').next());
        if reach == Reach::Iss && !kinds.all(is_built_in) {
            return Err(variant.name());
        }
        text += &terms;
        if let Some(branches) = form.branches.take() {
            text += ".Or";
            for branch in &branches {
                text.extend([".And", &rules(Form::new(branch), Some(geometry), reach)?, ".End"]);
            }
            text += ".End";
        }
    }
    for cells in geometry.sets().map(|set| set.cells()) {
        let is_outer = outer.is_some_and(|outer| outer.sets().any(|set| set.cells() == cells));
        if !is_outer && !form.covered_by_terms.iter().any(|covered| covered == cells) {
            form.term("AllDifferent", &[], cells);
        }
    }
    text += &form.text.take().unwrap_or_default();
    for &cell in geometry.cells().iter().filter(|&&cell| puzzle.candidates(cell) != geometry.digits()) {
        if puzzle.candidates(cell).is_empty() {
            return Err("a cell without candidates");
        }
        form.marks(cell, puzzle.candidates(cell).iter().map(|digit| geometry.number(digit)));
    }
    // One term holds them all.
    Ok(text + &form.text.map(|marks| format!(".{}", marks.replace('.', ""))).unwrap_or_default())
}
