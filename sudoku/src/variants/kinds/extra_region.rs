use super::shared::*;

on_cells! {
    /// No digit repeats in a shaded region. One with a cell for each digit is a house.
    ExtraRegion,
    /// The region of these cells.
    new
}

impl Variant for ExtraRegion {
    fn name(&self) -> &'static str {
        "extra-region"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        if self.0.len() < geometry.size() {
            check_cells(geometry, &self.0)
        } else {
            with_houses(geometry, HouseKind::Extra, vec![self.0.clone()])
        }
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        all_differ(solution, &self.0)
    }

    fn post(&self, parts: &mut Parts<'_>) {
        if self.0.len() < parts.geometry().size() {
            parts.distinct(&self.0, "No digit repeats in an extra region");
        }
    }

    fn draw(&self, sketch: &mut Sketch) {
        Sketch::path(&self.0).into_iter().for_each(|center| sketch.square(center, 1.0, 0xdddddd));
        sketch.note("No digit repeats in a shaded region");
    }

    fn save(&self, form: &mut Form<'_>) {
        // In reading order, as its house would be written.
        let mut cells = self.0.clone();
        cells.sort_unstable();
        form.line("AllDifferent", &[], &self.0);
        form.area_entry("extraregion", &cells, None::<u8>);
        form.covered_by_terms.push(cells);
    }
}

/// Box-sized windows are houses. They lie one cell apart and one cell from the border, so a 9×9
/// grid has four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Windoku;

fn windows(geometry: &Geometry) -> Vec<Vec<Cell>> {
    let side = geometry.size().isqrt();
    let band = |line: usize| (!line.is_multiple_of(side + 1)).then_some(line / (side + 1));
    let window = |number: usize| {
        let place = (Some(number / (side - 1)), Some(number % (side - 1)));
        geometry
            .cells()
            .iter()
            .copied()
            .filter(|cell| (band(cell.row()), band(cell.column())) == place)
            .collect()
    };
    (0..(side - 1).pow(2)).map(window).collect()
}

impl Variant for Windoku {
    fn name(&self) -> &'static str {
        "windoku"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        if geometry.size().isqrt().pow(2) != geometry.size() || geometry.size() < 4 || !geometry.is_square() {
            return Err(VariantError::new("windoku needs a grid of 4, 9, 16, 25 or 36 rows"));
        }
        with_houses(geometry, HouseKind::Extra, windows(geometry))
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        windows(solution.geometry()).iter().all(|window| all_differ(solution, window))
    }

    fn post(&self, _: &mut Parts<'_>) {}

    fn draw(&self, sketch: &mut Sketch) {
        sketch.note("No digit repeats in a shaded window");
    }

    fn save(&self, form: &mut Form<'_>) {
        form.no_entry();
        form.no_more_terms();
        if form.geometry().box_shape().is_none_or(|shape| shape.size() == form.geometry().size()) {
            form.term("Windoku", &[], &[]);
            form.covered_by_terms.extend(windows(form.geometry()));
        }
    }
}

/// The term has windows of the boxes' shape in any grid.
fn read_windoku(term: &mut Term<'_>, puzzle: Puzzle) -> Added {
    let geometry = puzzle.geometry().clone();
    let Some(shape) = term.boxes(geometry.size()) else { return Ok(puzzle) };
    if geometry.is_square() && shape.size() == geometry.size() && shape.rows() == shape.columns() {
        return puzzle.with_variant(Windoku);
    }
    let starts = |side: usize, len: usize| {
        (1..len.saturating_sub(side)).step_by(side + 1).map(move |first| first..first + side)
    };
    let windows = starts(shape.rows(), geometry.rows()).flat_map(|rows| {
        starts(shape.columns(), geometry.columns()).map(move |columns| (rows.clone(), columns))
    });
    with_each(
        puzzle,
        windows.map(|(rows, columns)| {
            ExtraRegion::new(
                geometry
                    .cells()
                    .iter()
                    .copied()
                    .filter(|cell| rows.contains(&cell.row()) && columns.contains(&cell.column())),
            )
        }),
    )
}

pub(super) const TERMS: Terms = &[
    ("AllDifferent", |term, puzzle| puzzle.with_variant(ExtraRegion::new(term.cells()?))),
    ("Windoku", read_windoku),
];
