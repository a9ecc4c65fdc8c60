use super::margin::Margin;
use super::shared::*;

/// A cell's digit says where, along its line, the cell's own place on that line stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Indexer {
    /// In the cell's column, the row that holds the number of the cell's row.
    Row(Cell),
    /// In the cell's row, the column that holds the number of the cell's column.
    Column(Cell),
}

impl Indexer {
    /// The line's cells, and the place of its own among them.
    fn line(self, geometry: &Geometry) -> (Vec<Cell>, usize) {
        match self {
            Self::Row(cell) => (Margin::Top(cell.column()).cells(geometry), cell.row()),
            Self::Column(cell) => (Margin::Left(cell.row()).cells(geometry), cell.column()),
        }
    }
}

impl Variant for Indexer {
    fn name(&self) -> &'static str {
        "indexer"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        let (Self::Row(cell) | Self::Column(cell)) = *self;
        Margin::Left(0).fit(geometry)?;
        check_cells(geometry, &[cell])
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let (cells, own) = self.line(solution.geometry());
        let digits = values(solution, &cells);
        digits[own] > 0 && digits.get(digits[own] as usize - 1) == Some(&(own as i64 + 1))
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let (cells, own) = self.line(parts.geometry());
        let (place, line) = if let Self::Row(_) = self { ("row", "column") } else { ("column", "row") };
        let words =
            format!("The digit in {} is the {place} in which its {line} has the {}", cells[own], own + 1);
        parts.add(&cells, words, |model, vars| post_pointer(model, vars[own], vars, own as i64 + 1, true));
    }

    fn draw(&self, sketch: &mut Sketch) {
        let (cell, color, note) = match *self {
            Self::Row(cell) => (
                cell,
                0xc8ebc8,
                "A digit in a cell marked R is the row in which its column has the number of its own row",
            ),
            Self::Column(cell) => (
                cell,
                0xf5cccc,
                "A digit in a cell marked C is the column in which its row has the number of its own column",
            ),
        };
        sketch.square(Sketch::center(&[cell]), 1.0, color);
        sketch.tag(cell, if matches!(self, Self::Row(_)) { "R" } else { "C" });
        sketch.note(note);
    }

    fn save(&self, form: &mut Form<'_>) {
        let (cell, kind, key) = match *self {
            Self::Row(cell) => (cell, "R", "rowindexer"),
            Self::Column(cell) => (cell, "C", "columnindexer"),
        };
        form.term("Indexing", &[&kind], &[cell]);
        form.area_entry(key, &[cell], None::<u8>);
    }
}

pub(super) const TERMS: Terms = &[("Indexing", |term, puzzle| match term.word()? {
    "R" => with_each(puzzle, term.cells()?.into_iter().map(Indexer::Row)),
    "C" => with_each(puzzle, term.cells()?.into_iter().map(Indexer::Column)),
    _ => Err(VariantError::new("expected R or C, and then cells")),
})];
