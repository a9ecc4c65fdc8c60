use super::relation::save_pairs;
use super::shared::*;

on_cells! {
    /// Any three cells in a row on a line hold a low, a middle and a high digit.
    EntropicLine,
    /// The line through these cells.
    new
}

/// There are as many low digits as high ones, so the middle takes up any difference.
fn rank(digit: i64, geometry: &Geometry) -> u8 {
    let (size, digit) = (geometry.size() as i64, digit + 1 - geometry.numbers().start());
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
            post_cycle(model, vars, 3, |digit| rank(digit, geometry).into())
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.keyed_line(
            &self.0,
            Stroke::Dotted,
            0xffccaa,
            "Any three successive cells on this line hold a low, a middle and a high digit",
        );
    }

    fn save(&self, form: &mut Form<'_>) {
        let geometry = form.geometry();
        if geometry.numbers() == (1..=9) {
            form.line("Entropic", &[], &self.0);
        } else {
            let pairs =
                (1..=2).flat_map(|step| self.0.iter().zip(self.0.iter().skip(step)).map(|(&a, &b)| [a, b]));
            save_pairs(form, "entropic", pairs, |a, b| rank(a, geometry) != rank(b, geometry));
        }
        form.line_entry("entropicline", &self.0);
    }
}

pub(super) const TERMS: Terms =
    &[("Entropic", |term, puzzle| puzzle.with_variant(EntropicLine::new(term.cells()?)))];
