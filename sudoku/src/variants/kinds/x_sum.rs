use arcwise::constraints::When;

use super::margin::{Margin, in_margin};
use super::shared::*;

in_margin! {
    /// The first digit from the clue says how many digits, itself among them, add up to the clue.
    XSum
}

impl Variant for XSum {
    fn name(&self) -> &'static str {
        "x-sum"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        self.margin.fit(geometry)
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let digits = values(solution, &self.margin.cells(solution.geometry()));
        let added = digits.get(..digits[0] as usize).filter(|added| !added.is_empty());
        added.is_some_and(|added| added.iter().sum::<i64>() == i64::from(self.clue))
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let (cells, clue) = (self.margin.cells(parts.geometry()), i64::from(self.clue));
        let words = format!("From {} on, as many digits as it says add up to {clue}", cells[0]);
        parts.add(&cells, words, |model, vars| {
            model.post(vars[0].at_least(1));
            model.post(vars[0].at_most(vars.len() as i64));
            for count in 1..=vars.len() {
                let rest = LinearExpr::sum(&vars[1..count]).eq(clue - count as i64);
                model.post(When::new([vars[0].is(count as i64)], rest));
            }
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        let spot = self.margin.spot(sketch);
        sketch.badge(spot, 0.36, WHITE);
        sketch.text(spot, 0.4, self.clue);
        sketch.note("A circled number outside is the sum of as many digits as the first one says");
    }

    fn save(&self, form: &mut Form<'_>) {
        self.margin.term(form, "XSum", self.clue);
        self.margin.entry(form, "xsum", self.clue);
    }
}

pub(super) const TERMS: Terms = &[("XSum", |term, puzzle| Margin::read(term, puzzle, XSum::new))];
