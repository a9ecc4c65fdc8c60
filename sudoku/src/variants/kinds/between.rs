use super::arrow::ring;
use super::shared::*;

on_cells! {
    /// The digits along a line lie strictly between those in the circles at its ends.
    BetweenLine,
    /// The line from one circle to the other, both included.
    new
}

impl Variant for BetweenLine {
    fn name(&self) -> &'static str {
        "between-line"
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let [a, inner @ .., b] = &values(solution, &self.0)[..] else { return true };
        inner.iter().all(|digit| a.min(b) < digit && digit < a.max(b))
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let [first, _, .., last] = self.0[..] else { return };
        let words = format!("The digits on the line from {first} to {last} lie between those at its ends");
        parts.add(&self.0, words, |model, vars| {
            let (a, b) = (vars[0], vars[vars.len() - 1]);
            let rises = model.reify(a.lt(b));
            for &digit in &vars[1..vars.len() - 1] {
                for (low, high, case) in [(a, b, rises), (b, a, !rises)] {
                    model.post(case.implies(low.lt(digit)));
                    model.post(case.implies(digit.lt(high)));
                }
            }
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.line_in(Tier::Thread, Sketch::path(&self.0), 0.1, 0xaaaaaa);
        self.0.first().into_iter().chain(self.0.last()).for_each(|&end| ring(sketch, &[end]));
        sketch.note("The digits on a plain line between two circles lie strictly between theirs");
    }

    fn save(&self, form: &mut Form<'_>) {
        form.line("Between", &[], &self.0);
        form.line_entry("betweenline", &self.0);
    }
}

pub(super) const TERMS: Terms =
    &[("Between", |term, puzzle| puzzle.with_variant(BetweenLine::new(term.cells()?)))];
