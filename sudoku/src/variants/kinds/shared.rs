//! What the built-in variants have in common.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use arcwise::IntVar;
use arcwise::constraints::Regular;

pub(super) use crate::grid::{Cell, Geometry, HouseKind, Puzzle, Solution};
pub(super) use crate::variants::{Parts, Sketch, Variant, VariantError};

pub(super) const WHITE: u32 = 0xffffff;
pub(super) const PALE: u32 = 0xcfcfcf;
pub(super) const DARK: u32 = 0x888888;

/// The steps to the right and down, which reach each pair of cells with a common edge once.
pub(super) const EDGES: [(isize, isize); 2] = [(0, 1), (1, 0)];

pub(super) fn value(solution: &Solution, cell: Cell) -> i64 {
    solution.digit(cell).get().into()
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

/// The pairs with a common edge that are not `marked`.
pub(super) fn unmarked(geometry: &Geometry, marked: impl Iterator<Item = [Cell; 2]>) -> Vec<[Cell; 2]> {
    let marked: HashSet<_> = marked.map(|[a, b]| [a.min(b), a.max(b)]).collect();
    pairs(geometry, &EDGES).into_iter().filter(|pair| !marked.contains(pair)).collect()
}

/// The grid as it is, if `cells` are in it and none comes twice.
pub(super) fn check_cells(geometry: &Geometry, cells: &[Cell]) -> Result<Geometry, VariantError> {
    let mut seen = HashSet::new();
    for cell in cells {
        if geometry.cells().get(cell.index()) != Some(cell) {
            return Err(VariantError::new(format!("{cell} is a cell of another grid")));
        } else if !seen.insert(cell) {
            return Err(VariantError::new(format!("{cell} is listed twice")));
        }
    }
    Ok(geometry.clone())
}

/// The grid with those of `houses` that it lacks.
pub(super) fn with_houses(
    geometry: &Geometry,
    kind: HouseKind,
    mut houses: Vec<Vec<Cell>>,
) -> Result<Geometry, VariantError> {
    for cells in &mut houses {
        check_cells(geometry, cells)?;
        cells.sort_unstable();
    }
    houses.retain(|cells| {
        !geometry.houses().iter().any(|house| house.kind() == kind && house.cells() == cells)
    });
    Ok(geometry.with_houses(kind, houses)?)
}

/// The digits of a whole line lead from `start` to `end`, each to the state `after` it.
pub(super) fn automaton<S: Copy + Eq + Hash>(
    line: &[IntVar],
    start: S,
    end: S,
    after: impl Fn(S, i64) -> Option<S>,
) -> Regular {
    let mut states = vec![start, end];
    let mut numbers = HashMap::from([(start, 0), (end, 1)]);
    let (mut from, mut transitions) = (0, Vec::new());
    while let Some(&state) = states.get(from) {
        for (digit, next) in (1..=line.len() as i64).filter_map(|digit| Some((digit, after(state, digit)?))) {
            let to = *numbers.entry(next).or_insert_with(|| {
                states.push(next);
                states.len() - 1
            });
            transitions.push((from, digit, to));
        }
        from += 1;
    }
    Regular::new(line, 0, transitions, [1])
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
