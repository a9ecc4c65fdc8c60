use std::fmt;

use super::Cell;

/// The sort of a [`House`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum HouseKind {
    /// A row.
    Row,
    /// A column.
    Column,
    /// A rectangular box.
    Box,
    /// A jigsaw region, which takes the place of a box.
    Region,
    /// One of the two long diagonals.
    Diagonal,
    /// The cells at the same place in their boxes.
    Group,
    /// Any further group of cells.
    Extra,
}

impl fmt::Display for HouseKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Box => "box",
            Self::Region => "region",
            Self::Diagonal => "diagonal",
            Self::Group => "disjoint group",
            Self::Extra => "extra region",
        })
    }
}

/// Cells that hold every digit exactly once. It displays as its name: `row 3`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct House {
    pub(super) kind: HouseKind,
    pub(super) number: usize,
    pub(super) cells: Box<[Cell]>,
}

impl House {
    /// The sort of house.
    #[inline]
    pub fn kind(&self) -> HouseKind {
        self.kind
    }

    /// Its number among the houses of its kind, from 1.
    #[inline]
    pub fn number(&self) -> usize {
        self.number
    }

    /// Its cells in reading order, as many as the grid has digits.
    #[inline]
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Whether `cell` is one of them.
    pub fn contains(&self, cell: Cell) -> bool {
        self.cells.binary_search(&cell).is_ok()
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.number)
    }
}
