use arcwise::constraints::Element;

use super::shared::*;

on_cells! {
    /// On an arrow, the second digit says how many cells further on the first digit stands again.
    ValueIndexing,
    /// The cell with the digit, the cell that counts, and then those that are counted along.
    new
}

impl Variant for ValueIndexing {
    fn name(&self) -> &'static str {
        "value-indexing"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        require(geometry, self.0.len() > 2, "it needs three cells or more")
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let digits = values(solution, &self.0);
        digits[1] > 0 && digits.get(1 + digits[1] as usize) == Some(&digits[0])
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let words =
            format!("The digit in {} says how far along the arrow that of {} stands", self.0[1], self.0[0]);
        parts.add(&self.0, words, |model, vars| model.post(Element::new(vars[1] - 1, &vars[2..], vars[0])));
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.arrow(Sketch::path(&self.0), 0x8a5fc8);
        sketch.disc_in(Tier::Bulb, Sketch::center(&self.0[..1]), 0.36, 0xdccdf0);
        sketch.note(
            "On an arrow from a shaded disc, the second digit says how much further on the first comes again",
        );
    }

    fn save(&self, form: &mut Form<'_>) {
        form.term("ValueIndexing", &[], &self.0);
    }
}

pub(super) const TERMS: Terms =
    &[("ValueIndexing", |term, puzzle| puzzle.with_variant(ValueIndexing::new(term.cells()?)))];
