use super::Relation;
use super::relation::save_pairs;
use super::shared::*;

/// A dot between two cells. It exempts them from [`NonConsecutive`] and [`NegativeRatio`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kropki {
    pub(crate) cells: [Cell; 2],
    pub(crate) is_black: bool,
    pub(crate) number: u8,
}

impl Kropki {
    /// A white dot: the digits differ by `difference`, which is usually 1.
    pub fn white(a: Cell, b: Cell, difference: u8) -> Self {
        Self { cells: [a, b], is_black: false, number: difference }
    }

    /// A black dot: one digit is `ratio` times the other, usually twice.
    pub fn black(a: Cell, b: Cell, ratio: u8) -> Self {
        Self { cells: [a, b], is_black: true, number: ratio }
    }

    /// The cells on either side.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The difference, if it is white.
    pub fn difference(&self) -> Option<u8> {
        (!self.is_black).then_some(self.number)
    }

    /// The ratio, if it is black.
    pub fn ratio(&self) -> Option<u8> {
        self.is_black.then_some(self.number)
    }

    fn is_usual(self) -> bool {
        self.number == 1 + u8::from(self.is_black) && self.cells[0].touches(self.cells[1])
    }

    fn allows(self, a: i64, b: i64) -> bool {
        if self.is_black { has_ratio(a, b, self.number) } else { (a - b).abs() == i64::from(self.number) }
    }
}

fn has_ratio(a: i64, b: i64, ratio: u8) -> bool {
    a.max(b) == a.min(b) * i64::from(ratio)
}

fn undotted(puzzle: &Puzzle) -> Vec<[Cell; 2]> {
    unmarked(puzzle.geometry(), puzzle.variants_of::<Kropki>().map(|dot| dot.cells))
}

/// Whether all dots are given, and they are the usual ones.
fn is_strict(puzzle: &Puzzle) -> bool {
    puzzle.variants_of::<NonConsecutive>().count() + puzzle.variants_of::<NegativeRatio>().count() == 2
        && puzzle.variants_of::<Kropki>().all(|dot| dot.is_usual())
}

fn are_apart(a: i64, b: i64) -> bool {
    (a - b).abs() != 1
}

impl Variant for Kropki {
    fn name(&self) -> &'static str {
        "kropki-dot"
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        self.allows(value(solution, self.cells[0]), value(solution, self.cells[1]))
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let ([a, b], number) = (self.cells, self.number);
        let relation = if self.is_black { "are in the ratio 1 to" } else { "differ by" };
        parts.pair(self.cells, format_args!("By their dot, {a} and {b} {relation} {number}"), |a, b| {
            self.allows(a, b)
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        let center = Sketch::center(&self.cells);
        match (self.is_black, self.number) {
            (true, 2) => sketch.badge(center, 0.11, 0),
            (false, 1) => sketch.badge(center, 0.11, WHITE),
            (is_black, number) => {
                sketch.badge(center, 0.15, if is_black { 0x999999 } else { WHITE });
                sketch.label(center, 0.22, number);
            }
        }
        sketch.note(if self.is_black {
            "At a black dot, one digit is twice the other, or as many times as it says"
        } else {
            "At a white dot, the digits differ by 1, or by what it says"
        });
    }

    fn save(&self, form: &mut Form<'_>) {
        let (kind, key, usual) =
            if self.is_black { ("BlackDot", "ratio", 2) } else { ("WhiteDot", "difference", 1) };
        if self.is_usual() {
            form.term(kind, &[], &self.cells);
        } else {
            save_pairs(form, &format!("{key} {}", self.number), [self.cells], |a, b| self.allows(a, b));
        }
        form.area_entry(key, &self.cells, Some(self.number).filter(|&number| number != usual));
    }
}

/// Cells with a common edge and no [`Kropki`] dot do not hold consecutive digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NonConsecutive;

impl Variant for NonConsecutive {
    fn name(&self) -> &'static str {
        "non-consecutive"
    }

    fn holds(&self, puzzle: &Puzzle, solution: &Solution) -> bool {
        undotted(puzzle).iter().all(|&[a, b]| (value(solution, a) - value(solution, b)).abs() != 1)
    }

    fn post(&self, parts: &mut Parts<'_>) {
        for pair in undotted(parts.puzzle()) {
            parts.neighbours(pair, "Neighbours without a dot are not consecutive", are_apart);
        }
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.note("Cells with a common edge and no dot do not hold consecutive digits");
    }

    fn save(&self, form: &mut Form<'_>) {
        match form.puzzle() {
            puzzle if is_strict(puzzle) => form.term("StrictKropki", &[], &[]),
            puzzle if puzzle.variants_of::<Kropki>().next().is_none() => {
                form.term("AntiConsecutive", &[], &[])
            }
            puzzle => save_pairs(form, "not consecutive", undotted(puzzle), are_apart),
        }
        form.switch("nonconsecutive");
    }
}

/// All black [`Kropki`] dots are given: cells with a common edge and no dot have none of the ratios
/// that the puzzle's black dots show, or if there are none, not the ratio 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NegativeRatio;

fn forbidden_ratios(puzzle: &Puzzle) -> impl Fn(i64, i64) -> bool {
    let mut ratios: Vec<_> =
        puzzle.variants_of::<Kropki>().filter(|dot| dot.is_black).map(|dot| dot.number).collect();
    ratios.extend(ratios.is_empty().then_some(2));
    move |a, b| ratios.iter().any(|&ratio| has_ratio(a, b, ratio))
}

impl Variant for NegativeRatio {
    fn name(&self) -> &'static str {
        "negative-ratio"
    }

    fn holds(&self, puzzle: &Puzzle, solution: &Solution) -> bool {
        let is_forbidden = forbidden_ratios(puzzle);
        !undotted(puzzle).iter().any(|&[a, b]| is_forbidden(value(solution, a), value(solution, b)))
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let is_forbidden = forbidden_ratios(parts.puzzle());
        for pair in undotted(parts.puzzle()) {
            parts.neighbours(pair, "All black dots are given", |a, b| !is_forbidden(a, b));
        }
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.note("all black dots are given");
    }

    fn save(&self, form: &mut Form<'_>) {
        let (puzzle, is_forbidden) = (form.puzzle(), forbidden_ratios(form.puzzle()));
        let pairs = undotted(puzzle).into_iter().filter(|_| !is_strict(puzzle));
        save_pairs(form, "no black dot", pairs, |a, b| !is_forbidden(a, b));
        form.entry("negative", "ratio".into());
    }
}

/// This term spares no dot, so it is read after them.
fn read_anti_consecutive(_: &mut Term<'_>, puzzle: Puzzle) -> Added {
    let dotted: Vec<_> = puzzle
        .variants_of::<Kropki>()
        .map(|dot| Relation::along("not consecutive", dot.cells, are_apart))
        .collect();
    with_each(puzzle, dotted)?.with_variant(NonConsecutive)
}

pub(super) const TERMS: Terms = &[
    ("WhiteDot", |term, puzzle| {
        with_each(puzzle, term.neighbours()?.iter().map(|&[a, b]| Kropki::white(a, b, 1)))
    }),
    ("BlackDot", |term, puzzle| {
        with_each(puzzle, term.neighbours()?.iter().map(|&[a, b]| Kropki::black(a, b, 2)))
    }),
    ("StrictKropki", |_, puzzle| puzzle.with_variant(NonConsecutive)?.with_variant(NegativeRatio)),
    ("AntiConsecutive", read_anti_consecutive),
];
