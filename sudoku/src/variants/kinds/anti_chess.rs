use super::shared::*;

const KNIGHT: [(isize, isize); 4] = [(1, -2), (1, 2), (2, -1), (2, 1)];
const KING: [(isize, isize); 4] = [(0, 1), (1, -1), (1, 0), (1, 1)];

/// Cells a knight's move apart hold different digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AntiKnight;

/// Cells that touch, if only at a corner, hold different digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AntiKing;

impl Variant for AntiKnight {
    fn name(&self) -> &'static str {
        "anti-knight"
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        holds(solution, &KNIGHT)
    }

    fn post(&self, parts: &mut Parts<'_>) {
        post(parts, &KNIGHT, "Cells a knight's move apart differ");
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.note("Cells a knight's move apart hold different digits");
    }

    fn save(&self, form: &mut Form<'_>) {
        form.term("AntiKnight", &[], &[]);
        form.switch("antiknight");
    }
}

impl Variant for AntiKing {
    fn name(&self) -> &'static str {
        "anti-king"
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        holds(solution, &KING)
    }

    fn post(&self, parts: &mut Parts<'_>) {
        post(parts, &KING, "Cells a king's move apart differ");
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.note("Cells that touch, even at a corner, hold different digits");
    }

    fn save(&self, form: &mut Form<'_>) {
        form.term("AntiKing", &[], &[]);
        form.switch("antiking");
    }
}

fn holds(solution: &Solution, moves: &[(isize, isize)]) -> bool {
    pairs(solution.geometry(), moves).iter().all(|&[a, b]| solution.digit(a) != solution.digit(b))
}

fn post(parts: &mut Parts<'_>, moves: &[(isize, isize)], words: &str) {
    let geometry = parts.geometry();
    for pair in pairs(geometry, moves).into_iter().filter(|&[a, b]| !geometry.sees(a, b)) {
        parts.distinct(&pair, words);
    }
}

pub(super) const TERMS: Terms = &[
    ("AntiKnight", |_, puzzle| puzzle.with_variant(AntiKnight)),
    ("AntiKing", |_, puzzle| puzzle.with_variant(AntiKing)),
];
