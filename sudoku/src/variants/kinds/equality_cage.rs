use arcwise::constraints::Combination;

use super::shared::*;

on_cells! {
    /// A cage has as many odd digits as even ones, and as many low as high. None repeats, and none is the middle one.
    EqualityCage,
    /// The cage of these cells.
    new
}

fn is_balanced(digits: &[i64], geometry: &Geometry) -> bool {
    let twice_middle = geometry.numbers().start() + geometry.numbers().end();
    let is_half =
        |test: &dyn Fn(i64) -> bool| 2 * digits.iter().filter(|&&digit| test(digit)).count() == digits.len();
    is_half(&|digit| digit % 2 == 1)
        && is_half(&|digit| 2 * digit < twice_middle)
        && is_half(&|digit| 2 * digit > twice_middle)
}

impl Variant for EqualityCage {
    fn name(&self) -> &'static str {
        "equality-cage"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        check_few_sets(geometry, self.0.len())?;
        check_area(geometry, &self.0)
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        all_differ(solution, &self.0) && is_balanced(&values(solution, &self.0), solution.geometry())
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let geometry = parts.geometry();
        let words = format!(
            "The cage of {} holds as many odd digits as even ones, and as many low as high",
            list(&self.0, "and")
        );
        parts.add(&self.0, words, |model, vars| {
            let sets = digit_sets(geometry, vars.len(), |_, _| true);
            model.post(Combination::new(vars, sets.iter().filter(|set| is_balanced(set, geometry))));
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.cage(&self.0, "=");
        sketch.note("A cage marked = has as many odd digits as even, as many low as high, no repeat and no middle digit");
    }

    fn save(&self, form: &mut Form<'_>) {
        form.term("EqualityCage", &[], &self.0);
    }
}

pub(super) const TERMS: Terms =
    &[("EqualityCage", |term, puzzle| puzzle.with_variant(EqualityCage::new(term.cells()?)))];
