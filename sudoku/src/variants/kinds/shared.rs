//! What the built-in variants have in common.

use std::collections::HashSet;

pub(super) use super::modelling::*;
pub(super) use crate::grid::{Cell, Geometry, HouseKind, Puzzle, Solution};
pub(super) use crate::prose::list;
use crate::variants::ReadTerm;
pub(super) use crate::variants::{Form, Parts, Sketch, Stroke, Term, Tier, Variant, VariantError};

/// The kinds of term that a file reads.
pub(super) type Terms = &'static [(&'static str, ReadTerm)];
pub(super) type Added = Result<Puzzle, VariantError>;

pub(super) const WHITE: u32 = 0xffffff;
pub(super) const PALE: u32 = 0xcfcfcf;
pub(super) const DARK: u32 = 0x888888;

/// The steps to the right and down, which reach each pair of cells with a common edge once.
pub(super) const EDGES: [(isize, isize); 2] = [(0, 1), (1, 0)];

pub(super) fn value(solution: &Solution, cell: Cell) -> i64 {
    solution.geometry().number(solution.digit(cell))
}

pub(super) fn values(solution: &Solution, cells: &[Cell]) -> Vec<i64> {
    cells.iter().map(|&cell| value(solution, cell)).collect()
}

pub(super) fn total(solution: &Solution, cells: &[Cell]) -> i64 {
    values(solution, cells).iter().sum()
}

pub(super) fn all_differ(solution: &Solution, cells: &[Cell]) -> bool {
    values(solution, cells).iter().collect::<HashSet<_>>().len() == cells.len()
}

/// Each cell with the one that lies so many rows and columns on.
pub(super) fn pairs(geometry: &Geometry, steps: &[(isize, isize)]) -> Vec<[Cell; 2]> {
    let from = |cell: Cell| steps.iter().filter_map(move |&step| Some([cell, moved(geometry, cell, step)?]));
    geometry.cells().iter().copied().flat_map(from).collect()
}

pub(super) fn moved(geometry: &Geometry, cell: Cell, (down, across): (isize, isize)) -> Option<Cell> {
    geometry.cell(cell.row().checked_add_signed(down)?, cell.column().checked_add_signed(across)?)
}

/// The four cells of which `first` is the top left one.
pub(super) fn square(geometry: &Geometry, first: Cell) -> Option<Vec<Cell>> {
    [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().map(|step| moved(geometry, first, step)).collect()
}

/// The pairs with a common edge that are not `marked`.
pub(super) fn unmarked(geometry: &Geometry, marked: impl Iterator<Item = [Cell; 2]>) -> Vec<[Cell; 2]> {
    let marked: HashSet<_> = marked.map(|[a, b]| [a.min(b), a.max(b)]).collect();
    pairs(geometry, &EDGES).into_iter().filter(|pair| !marked.contains(pair)).collect()
}

/// The grid as it is, if `cells` are in it and none comes twice.
pub(super) fn check_cells(geometry: &Geometry, cells: &[Cell]) -> Result<Geometry, VariantError> {
    let mut seen = HashSet::new();
    for cell in cells {
        if !geometry.has(*cell) {
            return Err(VariantError::new(format!("{cell} is a cell of another grid")));
        } else if !seen.insert(cell) {
            return Err(VariantError::new(format!("{cell} is listed twice")));
        }
    }
    Ok(geometry.clone())
}

/// The grid with those of `houses` that it lacks. One that is short of cells only forbids repeats.
pub(super) fn with_houses(
    geometry: &Geometry,
    kind: HouseKind,
    mut houses: Vec<Vec<Cell>>,
) -> Result<Geometry, VariantError> {
    for cells in &mut houses {
        check_cells(geometry, cells)?;
        cells.sort_unstable();
    }
    houses.retain(|cells| !geometry.sets().any(|house| house.kind() == kind && house.cells() == cells));
    Ok(geometry.with_sets(kind, houses, 1)?)
}

pub(super) fn with_each<V: Variant + PartialEq>(
    puzzle: Puzzle,
    variants: impl IntoIterator<Item = V>,
) -> Added {
    variants.into_iter().try_fold(puzzle, Puzzle::with_variant)
}

/// The grid as it is, if `is_met`.
pub(super) fn require(geometry: &Geometry, is_met: bool, otherwise: &str) -> Result<Geometry, VariantError> {
    if is_met { Ok(geometry.clone()) } else { Err(VariantError::new(otherwise)) }
}

/// The grid as it is, if `cells` are in it, none comes twice, and there is one.
pub(super) fn check_area(geometry: &Geometry, cells: &[Cell]) -> Result<Geometry, VariantError> {
    require(geometry, !cells.is_empty(), "it needs a cell")?;
    check_cells(geometry, cells)
}

/// Marks some cells with a letter, under which their rule is written.
pub(super) fn lettered(sketch: &mut Sketch, cells: &[Cell], rule: impl std::fmt::Display) {
    let letter = sketch.letter();
    cells.iter().for_each(|&cell| sketch.tag(cell, &letter));
    sketch.note(format!("{letter}: {rule}"));
}

/// Declares a variant that is nothing but a list of cells.
macro_rules! on_cells {
    ($(#[$doc:meta])* $name:ident, $(#[$new:meta])* new) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub struct $name(pub(crate) Vec<Cell>);

        impl $name {
            $(#[$new])*
            pub fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
                Self(cells.into_iter().collect())
            }

            /// Its cells, in the order in which they were given.
            pub fn cells(&self) -> &[Cell] {
                &self.0
            }
        }
    };
}

pub(super) use on_cells;
