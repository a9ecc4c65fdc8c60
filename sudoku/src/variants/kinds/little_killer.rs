use super::shared::*;

/// The digits along a diagonal add up to the clue outside the grid. They may repeat.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LittleKiller {
    pub(crate) cells: Vec<Cell>,
    pub(crate) total: u32,
}

impl LittleKiller {
    /// The diagonal's cells, starting beside the clue.
    pub fn new(cells: impl IntoIterator<Item = Cell>, total: u32) -> Self {
        Self { cells: cells.into_iter().collect(), total }
    }

    /// Its cells, from the clue on.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The clue.
    pub fn total(&self) -> u32 {
        self.total
    }

    /// The step down and across in which the clue points. Across a corner, it comes from above or below.
    pub(crate) fn heading(&self) -> [i8; 2] {
        let first = self.cells[0];
        let sign = |is_positive| if is_positive { 1 } else { -1 };
        match self.cells.get(1) {
            Some(next) => [sign(next.row() > first.row()), sign(next.column() > first.column())],
            None => [sign(first.row() == 0), sign(first.column() > 0)],
        }
    }
}

impl Variant for LittleKiller {
    fn name(&self) -> &'static str {
        "little-killer"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        self.cells.first().ok_or_else(|| VariantError::new("a little killer needs a cell"))?;
        check_cells(geometry, &self.cells)
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        total(solution, &self.cells) == i64::from(self.total)
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let (first, total) = (self.cells[0], self.total);
        parts.sum(&self.cells, total.into(), format_args!("The diagonal from {first} adds up to {total}"));
    }

    fn draw(&self, sketch: &mut Sketch) {
        let ([x, y], [down, across]) = (Sketch::center(&self.cells[..1]), self.heading().map(f32::from));
        let back = |steps: f32| [x - across * steps, y - down * steps];
        sketch.text(back(1.02), 0.4, self.total);
        sketch.arrow([back(0.8), back(0.56)], 0);
    }
}
