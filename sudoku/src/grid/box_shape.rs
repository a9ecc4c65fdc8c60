use std::fmt;
use std::str::FromStr;

use super::{Cell, Geometry, GridError};

/// The height and width of a box, written `2x3`. Their product is the grid's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoxShape {
    pub(super) rows: usize,
    pub(super) columns: usize,
}

impl BoxShape {
    /// Boxes of `rows` by `columns` cells. With one row or column, the grid is a Latin square.
    ///
    /// # Errors
    ///
    /// If their product is not from 4 to 36.
    pub fn new(rows: usize, columns: usize) -> Result<Self, GridError> {
        let size = rows.saturating_mul(columns);
        if (Geometry::MIN_SIZE..=Geometry::MAX_SIZE).contains(&size) {
            Ok(Self { rows, columns })
        } else {
            Err(GridError::Size(size))
        }
    }

    /// The squarest shape for a grid of this size that is no higher than wide.
    ///
    /// # Errors
    ///
    /// If the size is not from 4 to 36.
    pub fn for_size(size: usize) -> Result<Self, GridError> {
        let most = size.min(Geometry::MAX_SIZE).isqrt();
        let rows = (1..=most).rfind(|&rows| size.is_multiple_of(rows)).unwrap_or(1);
        Self::new(rows, size / rows)
    }

    /// The squarest shape of `size` cells that tiles a rectangle, lying flat if it can.
    pub(crate) fn tiling(rows: usize, columns: usize, size: usize) -> Option<Self> {
        let shorter =
            (2..=size.min(Geometry::MAX_SIZE).isqrt()).rev().filter(|&side| size.is_multiple_of(side));
        let shapes = shorter.flat_map(|side| [Self::new(side, size / side), Self::new(size / side, side)]);
        shapes
            .flatten()
            .find(|shape| rows.is_multiple_of(shape.rows) && columns.is_multiple_of(shape.columns))
    }

    /// The height.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The width.
    pub fn columns(self) -> usize {
        self.columns
    }

    /// The number of cells in a box.
    pub fn size(self) -> usize {
        self.rows * self.columns
    }

    /// The number of a cell's box, from 0 in reading order.
    pub(crate) fn box_of(self, cell: Cell) -> usize {
        cell.row() / self.rows * self.rows + cell.column() / self.columns
    }
}

impl FromStr for BoxShape {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).ok_or(GridError::BoxShape)?;
        let number = |text: &str| text.trim().parse().map_err(|_| GridError::BoxShape);
        Self::new(number(rows)?, number(columns)?)
    }
}

impl fmt::Display for BoxShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}
