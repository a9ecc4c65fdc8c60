//! Tables, as cells and as plain text.

use std::fmt;

use super::text::Line;

#[derive(Clone, Debug)]
pub(super) struct Table {
    /// The header, and then the body.
    pub rows: Vec<Vec<String>>,
    /// What a reader must know before trusting the rows.
    pub remarks: Vec<String>,
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |column: usize| {
            let cells = self.rows.iter().filter_map(|row| row.get(column));
            cells.map(|cell| cell.chars().count()).max()
        };
        let widths: Vec<usize> = (0..).map_while(width).collect();
        for (index, row) in self.rows.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "\n" })?;
            for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
                let (cell, padding) = (Line(cell), " ".repeat(width - cell.chars().count()));
                if column == 0 { write!(f, "{cell}{padding}") } else { write!(f, "  {padding}{cell}") }?;
            }
        }
        f.write_str(if self.remarks.is_empty() { "" } else { "\n" })?;
        self.remarks
            .iter()
            .flat_map(|remark| remark.lines())
            .try_for_each(|line| write!(f, "\n{}", Line(line)))
    }
}
