use std::fmt;

/// A place in a grid, obtained from its [`Geometry`](super::Geometry).
///
/// Rows and columns count from 0 here, and from 1 when displayed: `r3c7`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    index: u16,
    row: u8,
    column: u8,
}

impl Cell {
    pub(super) const fn new(row: usize, column: usize, index: usize) -> Self {
        Self { index: index as u16, row: row as u8, column: column as u8 }
    }

    /// The position in reading order.
    #[inline]
    pub const fn index(self) -> usize {
        self.index as usize
    }

    /// The row, from the top.
    #[inline]
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// The column, from the left.
    #[inline]
    pub const fn column(self) -> usize {
        self.column as usize
    }

    /// Whether the two share an edge.
    pub(crate) fn touches(self, other: Self) -> bool {
        self.row.abs_diff(other.row) + self.column.abs_diff(other.column) == 1
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row + 1, self.column + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
