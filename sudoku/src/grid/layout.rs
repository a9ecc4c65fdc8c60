use std::ops::RangeInclusive;

use super::tables::Tables;
use super::{BoxShape, Geometry, GridError};

/// The plan of a grid that need not be square, nor have a digit for each row, nor start at 1.
///
/// No digit repeats in a row, a column or a box. Only those with a cell for each digit are
/// [houses](Geometry::houses).
///
/// ```
/// use arcwise_sudoku::Layout;
///
/// let grid = Layout::new(4, 6).digits(0..=5).geometry()?;
/// assert_eq!((grid.cells().len(), grid.size()), (24, 6));
/// // The rows and the boxes. A column has only four of the digits.
/// assert_eq!(grid.houses().len(), 8);
/// # Ok::<(), arcwise_sudoku::GridError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Layout {
    rows: usize,
    columns: usize,
    digits: Option<RangeInclusive<u8>>,
    boxes: Option<BoxShape>,
    has_lines: bool,
}

impl Layout {
    /// A rectangle with digits from 1 to its longer side, and the squarest boxes of that many cells
    /// that tile it, if any do.
    pub fn new(rows: usize, columns: usize) -> Self {
        let boxes = BoxShape::tiling(rows, columns, rows.max(columns));
        Self { rows, columns, digits: None, boxes, has_lines: true }
    }

    /// Sets the digits, which start at 0 or 1.
    pub fn digits(self, digits: RangeInclusive<u8>) -> Self {
        Self { digits: Some(digits), ..self }
    }

    /// Sets the boxes, or leaves them out.
    pub fn boxes(self, boxes: Option<BoxShape>) -> Self {
        Self { boxes, ..self }
    }

    /// Lets digits repeat in rows and columns.
    pub fn without_lines(self) -> Self {
        Self { has_lines: false, ..self }
    }

    /// The grid.
    ///
    /// # Errors
    ///
    /// If a side is not from 1 to 36, the digits are too few for a line or a box or more than 36, or the
    /// boxes do not tile the grid.
    pub fn geometry(&self) -> Result<Geometry, GridError> {
        let (Self { rows, columns, boxes, has_lines, .. }, most) = (self.clone(), Geometry::MAX_SIZE);
        let refuse = |reason: String| Err(GridError::Layout(reason));
        if ![rows, columns].iter().all(|side| (1..=most).contains(side)) {
            return refuse(format!("a grid has 1 to {most} rows and columns, not {rows}x{columns}"));
        }
        let digits = self.digits.clone().unwrap_or(1..=rows.max(columns) as u8);
        let (lowest, size) = (*digits.start(), digits.len());
        let least = boxes.map_or(1, BoxShape::size).max(if has_lines { rows.max(columns) } else { 1 });
        if lowest > 1 {
            return refuse(format!("digits start at 0 or 1, not at {lowest}"));
        } else if !(least..=most).contains(&size) {
            return refuse(format!("this grid needs {least} to {most} digits, not {size}"));
        } else if let Some(shape) = boxes.filter(|own| rows % own.rows != 0 || columns % own.columns != 0) {
            return refuse(format!("boxes of {shape} do not tile a grid of {rows}x{columns}"));
        }
        let is_ordinary = has_lines && lowest == 1 && [rows, columns] == [size; 2];
        if let Some(shape) =
            boxes.or(BoxShape::new(1, size).ok()).filter(|own| is_ordinary && own.size() == size)
        {
            return Ok(Geometry::with_boxes(shape));
        }
        let mut tables = Tables { lowest, ..Tables::bare(rows, columns, size, |_, _| true) };
        if has_lines {
            tables.add_lines([0, 0], [rows, columns]);
        }
        boxes.into_iter().for_each(|shape| tables.add_boxes(shape));
        Ok(Geometry::of(tables))
    }
}

impl Geometry {
    /// Five classic grids in 21 rows: one in each corner, and one that shares a box with each of those.
    /// The rows and columns of each are houses of their own.
    pub fn samurai() -> Self {
        const CORNERS: [[usize; 2]; 5] = [[0, 0], [0, 12], [6, 6], [12, 0], [12, 12]];
        let inside = |row: usize, column: usize| {
            CORNERS
                .iter()
                .any(|&[top, left]| (top..top + 9).contains(&row) && (left..left + 9).contains(&column))
        };
        let mut tables = Tables::bare(21, 21, 9, inside);
        CORNERS.into_iter().for_each(|corner| tables.add_lines(corner, [9, 9]));
        tables.add_boxes(BoxShape { rows: 3, columns: 3 });
        Self::of(tables)
    }
}
