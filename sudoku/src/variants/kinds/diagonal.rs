use super::shared::*;

/// A long diagonal is a house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Diagonal {
    /// From the top left corner.
    Falling,
    /// From the bottom left corner.
    Rising,
}

impl Diagonal {
    pub(crate) fn cells(self, geometry: &Geometry) -> Vec<Cell> {
        let is_on = |cell: &Cell| match self {
            Self::Falling => cell.row() == cell.column(),
            Self::Rising => cell.row() + cell.column() == geometry.rows() - 1,
        };
        geometry.cells().iter().copied().filter(is_on).collect()
    }
}

impl Variant for Diagonal {
    fn name(&self) -> &'static str {
        "diagonal"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        require(
            geometry,
            geometry.rows() == geometry.columns() && !geometry.has_gaps(),
            "a diagonal needs a square grid",
        )?;
        with_houses(geometry, HouseKind::Diagonal, vec![self.cells(geometry)])
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        all_differ(solution, &self.cells(solution.geometry()))
    }

    fn post(&self, _: &mut Parts<'_>) {}

    fn draw(&self, sketch: &mut Sketch) {
        sketch.note("No digit repeats on a marked diagonal");
    }

    fn save(&self, form: &mut Form<'_>) {
        let (slope, key) = if *self == Self::Rising { (1, "diagonal+") } else { (-1, "diagonal-") };
        form.term("Diagonal", &[&slope], &[]);
        form.switch(key);
        form.covered_by_terms.push(self.cells(form.geometry()));
    }
}

pub(super) const TERMS: Terms = &[("Diagonal", |term, puzzle| {
    puzzle.with_variant(if term.value::<i8>()? > 0 { Diagonal::Rising } else { Diagonal::Falling })
})];
