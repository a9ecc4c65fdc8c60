use arcwise::constraints::Binary;

use super::shared::*;

/// A cell's digit says where, along its line, the cell's own place on that line stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Indexer {
    /// In the cell's column, the row that holds the number of the cell's row.
    Row(Cell),
    /// In the cell's row, the column that holds the number of the cell's column.
    Column(Cell),
}

impl Indexer {
    /// The line's cells, and the place of its own among them.
    fn line(self, geometry: &Geometry) -> (&[Cell], usize) {
        match self {
            Self::Row(cell) => (geometry.houses()[geometry.size() + cell.column()].cells(), cell.row()),
            Self::Column(cell) => (geometry.houses()[cell.row()].cells(), cell.column()),
        }
    }
}

impl Variant for Indexer {
    fn name(&self) -> &'static str {
        "indexer"
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let (cells, own) = self.line(solution.geometry());
        solution.digit(cells[solution.digit(cells[own]).index()]).index() == own
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let (cells, own) = self.line(parts.geometry());
        let (place, line) = if let Self::Row(_) = self { ("row", "column") } else { ("column", "row") };
        let words =
            format!("The digit in {} is the {place} in which its {line} has the {}", cells[own], own + 1);
        parts.add(cells, words, |model, vars| {
            for (at, &other) in vars.iter().enumerate().filter(|&(at, _)| at != own) {
                model.post(Binary::new(vars[own], other, |a, b| {
                    (a == at as i64 + 1) == (b == own as i64 + 1)
                }));
            }
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        let (cell, color, note) = match *self {
            Self::Row(cell) => (cell, 0xc8ebc8, "green cells index rows"),
            Self::Column(cell) => (cell, 0xf5cccc, "red cells index columns"),
        };
        sketch.square(Sketch::center(&[cell]), 1.0, color);
        sketch.note(note);
    }
}
