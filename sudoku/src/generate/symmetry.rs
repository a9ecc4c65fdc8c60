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
    pub(super) fn suits(self, geometry: &Geometry) -> bool {
        geometry.rows() == geometry.columns() || !matches!(self, Self::Rotate90 | Self::Diagonal)
    }

    pub(super) fn orbits(self, geometry: &Geometry) -> impl Iterator<Item = Orbit> {
        let (bottom, right) = (geometry.rows() - 1, geometry.columns() - 1);
        let image = move |cell: Cell| {
            let (row, column) = (cell.row(), cell.column());
            match self {
                Self::None => None,
                Self::Rotate180 => geometry.cell(bottom - row, right - column),
                Self::Rotate90 => geometry.cell(column, bottom - row),
                Self::Mirror => geometry.cell(row, right - column),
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
