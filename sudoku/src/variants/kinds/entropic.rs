use arcwise::constraints::Binary;

use super::shared::*;

/// Any three cells in a row on a line hold a low, a middle and a high digit.
#[derive(Debug, PartialEq)]
pub(crate) struct EntropicLine(pub(crate) Vec<Cell>);

/// There are as many low digits as high ones, so the middle takes up any difference.
fn rank(digit: i64, geometry: &Geometry) -> u8 {
    let size = geometry.size() as i64;
    let outer = (size + 1) / 3;
    u8::from(digit > outer) + u8::from(digit > size - outer)
}

impl Variant for EntropicLine {
    fn name(&self) -> &'static str {
        "entropic-line"
    }

    fn holds(&self, puzzle: &Puzzle, solution: &Solution) -> bool {
        let ranks: Vec<_> =
            values(solution, &self.0).iter().map(|&digit| rank(digit, puzzle.geometry())).collect();
        (0..ranks.len()).all(|at| !ranks[at.saturating_sub(2)..at].contains(&ranks[at]))
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let (Some(first), geometry) = (self.0.first(), parts.geometry()) else { return };
        let words = format!("Each three cells of the entropic line from {first} are low, middle and high");
        parts.add(&self.0, words, |model, vars| {
            // That the ranks repeat after three cells follows, but prunes sooner.
            for step in 1..=3 {
                for (&a, &b) in vars.iter().zip(vars.iter().skip(step)) {
                    model.post(Binary::new(a, b, |a, b| {
                        (rank(a, geometry) == rank(b, geometry)) == (step == 3)
                    }));
                }
            }
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.line(Sketch::path(&self.0), 0.18, 0xffccaa);
        sketch.note("entropic lines in peach");
    }
}
