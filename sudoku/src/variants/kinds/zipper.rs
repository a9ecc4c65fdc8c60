use super::shared::*;

on_cells! {
    /// Each two digits as far from a line's middle have the same sum, which is the middle digit if there is one.
    Zipper,
    /// The line through these cells.
    new
}

/// The pairs from the ends inwards, and then any middle one alone.
fn folded<T: Copy>(line: &[T]) -> impl Iterator<Item = Vec<T>> {
    (0..line.len().div_ceil(2)).map(|at| match line.len() - 1 - at {
        opposite if opposite == at => vec![line[at]],
        opposite => vec![line[at], line[opposite]],
    })
}

impl Variant for Zipper {
    fn name(&self) -> &'static str {
        "zipper-line"
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let sums: Vec<_> = folded(&self.0).map(|cells| total(solution, &cells)).collect();
        sums.iter().all(|&sum| sum == sums[0])
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let Some(first) = self.0.first() else { return };
        let words = format!("The zipper line from {first} has the same sum at each distance from its middle");
        parts.add(&self.0, words, |model, vars| {
            let runs: Vec<_> = folded(vars).collect();
            post_equal_sums(model, &runs.concat(), runs.iter().map(Vec::len));
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.keyed_line(&self.0, Stroke::Ticked, 0xcdb1ec, "On this line, each two digits as far from the middle have one sum: the middle digit, if there is one");
    }

    fn save(&self, form: &mut Form<'_>) {
        form.line("Zipper", &[], &self.0);
        form.line_entry("zipperline", &self.0);
    }
}

pub(super) const TERMS: Terms = &[("Zipper", |term, puzzle| puzzle.with_variant(Zipper::new(term.cells()?)))];
