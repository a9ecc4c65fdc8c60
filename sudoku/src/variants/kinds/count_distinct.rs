use arcwise::constraints::DistinctCount;

use super::arrow::ring;
use super::shared::*;

on_cells! {
    /// The digit in a circle says how many different digits its line holds.
    CountDistinct,
    /// The circle, and then the line.
    new
}

impl Variant for CountDistinct {
    fn name(&self) -> &'static str {
        "count-distinct"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        require(geometry, self.0.len() > 1, "it needs a circle and a line")
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let digits: std::collections::BTreeSet<_> = values(solution, &self.0[1..]).into_iter().collect();
        digits.len() as i64 == value(solution, self.0[0])
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let words = format!("The digit in {} counts the different digits on its line", self.0[0]);
        parts.add(&self.0, words, |model, vars| model.post(DistinctCount::new(&vars[1..], vars[0])));
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.line_in(Tier::Thread, Sketch::path(&self.0), 0.08, 0xe0a040);
        ring(sketch, &self.0[..1]);
        sketch.note("A circle at one end of a thin line counts the different digits on the rest of it");
    }

    fn save(&self, form: &mut Form<'_>) {
        form.term("CountDistinct", &[], &self.0);
    }
}

pub(super) const TERMS: Terms =
    &[("CountDistinct", |term, puzzle| puzzle.with_variant(CountDistinct::new(term.cells()?)))];
