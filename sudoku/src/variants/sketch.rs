use crate::grid::Cell;

/// Where a [`Variant`](super::Variant) draws itself.
///
/// A point is `[x, y]` in cell widths from the grid's top left corner, and a colour is `0xRRGGBB`.
/// Houses need no drawing. Digits are drawn over everything here.
#[derive(Debug, Default)]
pub struct Sketch {
    pub(crate) marks: Vec<Mark>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Mark {
    Line { points: Vec<[f32; 2]>, width: f32, color: u32 },
    Arrow { points: Vec<[f32; 2]>, color: u32 },
    Disc { center: [f32; 2], radius: f32, color: u32 },
    Square { center: [f32; 2], width: f32, color: u32 },
    Badge { center: [f32; 2], radius: f32, color: u32 },
    Text { center: [f32; 2], height: f32, text: String },
    Cage { cells: Vec<Cell>, label: String },
    Note(String),
}

impl Sketch {
    /// The middle of some cells: of one, of the edge between two, or of the corner between four.
    pub fn center(cells: &[Cell]) -> [f32; 2] {
        let mean = |of: fn(Cell) -> usize| {
            cells.iter().map(|&cell| of(cell)).sum::<usize>() as f32 / cells.len().max(1) as f32 + 0.5
        };
        [mean(Cell::column), mean(Cell::row)]
    }

    /// The middle of each cell.
    pub fn path(cells: &[Cell]) -> Vec<[f32; 2]> {
        cells.iter().map(|&cell| Self::center(&[cell])).collect()
    }

    /// A line with round ends, under the grid's lines.
    pub fn line(&mut self, points: impl Into<Vec<[f32; 2]>>, width: f32, color: u32) {
        self.marks.push(Mark::Line { points: points.into(), width, color });
    }

    /// A thin line with a head at its last point.
    pub fn arrow(&mut self, points: impl Into<Vec<[f32; 2]>>, color: u32) {
        self.marks.push(Mark::Arrow { points: points.into(), color });
    }

    /// A filled circle, under the grid's lines.
    pub fn disc(&mut self, center: [f32; 2], radius: f32, color: u32) {
        self.marks.push(Mark::Disc { center, radius, color });
    }

    /// A filled square, under the grid's lines.
    pub fn square(&mut self, center: [f32; 2], width: f32, color: u32) {
        self.marks.push(Mark::Square { center, width, color });
    }

    /// A filled circle with a black rim, over the grid's lines.
    pub fn badge(&mut self, center: [f32; 2], radius: f32, color: u32) {
        self.marks.push(Mark::Badge { center, radius, color });
    }

    /// Black text, over the grid's lines.
    pub fn text(&mut self, center: [f32; 2], height: f32, text: impl ToString) {
        self.marks.push(Mark::Text { center, height, text: text.to_string() });
    }

    /// A dashed line round some cells, with a label in its first corner.
    pub fn cage(&mut self, cells: &[Cell], label: impl ToString) {
        self.marks.push(Mark::Cage { cells: cells.to_vec(), label: label.to_string() });
    }

    /// A few words under the grid, for a rule that has no picture. Equal notes are written once.
    pub fn note(&mut self, text: impl ToString) {
        self.marks.push(Mark::Note(text.to_string()));
    }
}
