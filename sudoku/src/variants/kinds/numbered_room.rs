use super::margin::{Margin, in_margin};
use super::shared::*;

in_margin! {
    /// The first digit from the clue says in which place of the line the clue stands.
    NumberedRoom
}

impl Variant for NumberedRoom {
    fn name(&self) -> &'static str {
        "numbered-room"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        self.margin.fit(geometry)
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let digits = values(solution, &self.margin.cells(solution.geometry()));
        digits[0] > 0 && digits.get(digits[0] as usize - 1) == Some(&self.clue.into())
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let (cells, clue) = (self.margin.cells(parts.geometry()), self.clue);
        let words = format!("The digit in {} says how far along its line the {clue} stands", cells[0]);
        parts.add(&cells, words, |model, vars| post_pointer(model, vars[0], vars, clue.into(), true));
    }

    fn draw(&self, sketch: &mut Sketch) {
        let spot = self.margin.spot(sketch);
        sketch.text(spot, 0.4, format!(":{}:", self.clue));
        sketch.note("Beside a clue :n:, the first digit says in which place of the line the n stands");
    }

    fn save(&self, form: &mut Form<'_>) {
        self.margin.term(form, "NumberedRoom", self.clue);
    }
}

pub(super) const TERMS: Terms =
    &[("NumberedRoom", |term, puzzle| Margin::read(term, puzzle, NumberedRoom::new))];
