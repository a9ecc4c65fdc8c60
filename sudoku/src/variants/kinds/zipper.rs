use arcwise::LinearExpr;

use super::shared::*;

/// Each two digits as far from a line's middle have the same sum, which is the middle digit if there is one.
#[derive(Debug, PartialEq)]
pub(crate) struct Zipper(pub(crate) Vec<Cell>);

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
            let mut sums: Vec<_> = folded(vars).map(LinearExpr::sum).collect();
            let middle = model.define(sums.pop().expect("the line has a cell"));
            sums.into_iter().for_each(|sum| model.post(sum.eq(middle)));
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.line(Sketch::path(&self.0), 0.18, 0xcdb1ec);
        sketch.note("zippers in lavender");
    }
}
