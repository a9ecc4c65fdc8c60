use super::arrow::ring;
use super::shared::*;

on_cells! {
    /// The digits along a line add up to the sum of those in the circles at its ends.
    DoubleArrow,
    /// The line from one circle to the other, both included.
    new
}

impl Variant for DoubleArrow {
    fn name(&self) -> &'static str {
        "double-arrow"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        require(geometry, self.0.len() > 1, "the line needs two ends")
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let [a, inner @ .., b] = &values(solution, &self.0)[..] else { return true };
        a + b == inner.iter().sum::<i64>()
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let (first, last) = (self.0[0], self.0[self.0.len() - 1]);
        let words = format!("The digits between {first} and {last} add up to the sum of those two");
        parts.add(&self.0, words, |model, vars| {
            model.post(LinearExpr::sum(&vars[1..vars.len() - 1]).eq(vars[0] + vars[vars.len() - 1]));
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.keyed_line(
            &self.0,
            Stroke::Zigzag,
            0xf0b8b8,
            "This line adds up to the sum of the circles at its ends",
        );
        [self.0[0], self.0[self.0.len() - 1]].into_iter().for_each(|end| ring(sketch, &[end]));
    }

    fn save(&self, form: &mut Form<'_>) {
        form.term("DoubleArrow", &[], &self.0);
    }
}

pub(super) const TERMS: Terms =
    &[("DoubleArrow", |term, puzzle| puzzle.with_variant(DoubleArrow::new(term.cells()?)))];
