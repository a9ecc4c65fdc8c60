use super::shared::*;

/// A letter between two cells gives their sum. It exempts them from [`NegativeXv`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Xv {
    /// They add up to 10.
    X(Cell, Cell),
    /// They add up to 5.
    V(Cell, Cell),
}

impl Xv {
    fn split(self) -> ([Cell; 2], char, i64) {
        match self {
            Self::X(a, b) => ([a, b], 'X', 10),
            Self::V(a, b) => ([a, b], 'V', 5),
        }
    }
}

impl Variant for Xv {
    fn name(&self) -> &'static str {
        "xv"
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let (cells, _, sum) = self.split();
        total(solution, &cells) == sum
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let ([a, b], letter, sum) = self.split();
        parts.sum(&[a, b], sum, format_args!("By their {letter}, {a} and {b} add up to {sum}"));
    }

    fn draw(&self, sketch: &mut Sketch) {
        let (cells, letter, _) = self.split();
        sketch.badge(Sketch::center(&cells), 0.16, WHITE);
        sketch.label(Sketch::center(&cells), 0.25, letter);
        sketch.note("Two digits with an X add up to 10, and two with a V to 5");
    }

    fn save(&self, form: &mut Form<'_>) {
        let (cells, letter, sum) = self.split();
        if cells[0].touches(cells[1]) {
            form.term(&letter.to_string(), &[], &cells)
        } else {
            form.term("Sum", &[&sum], &cells)
        }
        form.area_entry("xv", &cells, Some(letter));
    }
}

/// All [`Xv`] letters are given: cells with a common edge and no letter add up to neither 5 nor 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NegativeXv;

fn unlettered(puzzle: &Puzzle) -> Vec<[Cell; 2]> {
    unmarked(puzzle.geometry(), puzzle.variants_of::<Xv>().map(|letter| letter.split().0))
}

impl Variant for NegativeXv {
    fn name(&self) -> &'static str {
        "negative-xv"
    }

    fn holds(&self, puzzle: &Puzzle, solution: &Solution) -> bool {
        unlettered(puzzle).iter().all(|pair| ![5, 10].contains(&total(solution, pair)))
    }

    fn post(&self, parts: &mut Parts<'_>) {
        for pair in unlettered(parts.puzzle()) {
            let words = "Neighbours without a letter add up to neither 5 nor 10";
            parts.neighbours(pair, words, |a, b| a + b != 5 && a + b != 10);
        }
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.note("all X and V are given");
    }

    fn save(&self, form: &mut Form<'_>) {
        form.term("StrictXV", &[], &[]);
        form.entry("negative", "xv".into());
    }
}

pub(super) const TERMS: Terms = &[
    ("X", |term, puzzle| with_each(puzzle, term.neighbours()?.iter().map(|&[a, b]| Xv::X(a, b)))),
    ("V", |term, puzzle| with_each(puzzle, term.neighbours()?.iter().map(|&[a, b]| Xv::V(a, b)))),
    ("StrictXV", |_, puzzle| puzzle.with_variant(NegativeXv)),
];
