use super::shared::*;

on_cells! {
    /// A line reads the same from both ends.
    Palindrome,
    /// The line through these cells.
    new
}

impl Variant for Palindrome {
    fn name(&self) -> &'static str {
        "palindrome"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        // The middle cell is in no part.
        check_cells(geometry, self.0.get(self.0.len() / 2..=self.0.len() / 2).unwrap_or_default())
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let digits = values(solution, &self.0);
        digits.iter().eq(digits.iter().rev())
    }

    fn post(&self, parts: &mut Parts<'_>) {
        for (&a, &b) in self.0.iter().zip(self.0.iter().rev()).take(self.0.len() / 2) {
            parts.pair([a, b], format_args!("On their palindrome, {a} mirrors {b}"), |a, b| a == b);
        }
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.keyed_line(&self.0, Stroke::Plain, PALE, "This line reads the same from both ends");
    }

    fn save(&self, form: &mut Form<'_>) {
        form.line("Palindrome", &[], &self.0);
        form.line_entry("palindrome", &self.0);
    }
}

pub(super) const TERMS: Terms =
    &[("Palindrome", |term, puzzle| puzzle.with_variant(Palindrome::new(term.cells()?)))];
