use std::iter;

use smallvec::SmallVec;

use crate::grid::{Cell, Geometry};
use crate::named::named_enum;

/// Cells that are all clues or all blank.
pub(super) type Orbit = SmallVec<[Cell; 4]>;

named_enum! {
    /// A movement of the grid that leaves the pattern of clues as it is.
    #[derive(Default)]
    pub enum Symmetry {
        /// Clues may lie anywhere.
        #[default]
        None = "none",
        /// A half turn, as in most newspapers.
        Rotate180 = "rotate-180",
        /// A quarter turn.
        Rotate90 = "rotate-90",
        /// Exchanging left and right.
        Mirror = "mirror",
        /// Exchanging rows and columns.
        Diagonal = "diagonal",
    }
}

impl Symmetry {
    pub(super) fn orbits(self, geometry: &Geometry) -> impl Iterator<Item = Orbit> {
        let last = geometry.size() - 1;
        let image = move |cell: Cell| {
            let (row, column) = (cell.row(), cell.column());
            match self {
                Self::None => None,
                Self::Rotate180 => geometry.cell(last - row, last - column),
                Self::Rotate90 => geometry.cell(column, last - row),
                Self::Mirror => geometry.cell(row, last - column),
                Self::Diagonal => geometry.cell(column, row),
            }
        };
        geometry.cells().iter().filter_map(move |&first| {
            let orbit: Orbit =
                iter::successors(Some(first), |&cell| image(cell).filter(|&next| next != first)).collect();
            orbit.iter().all(|&cell| first <= cell).then_some(orbit)
        })
    }
}
