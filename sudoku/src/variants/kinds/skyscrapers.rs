use super::margin::{Margin, in_margin};
use super::shared::*;

in_margin! {
    /// The clue counts the digits that are higher than all before them. A 0 is never seen.
    Skyscrapers
}

in_margin! {
    /// The clue is the first digit that is lower than one before it.
    HiddenSkyscraper
}

impl Variant for Skyscrapers {
    fn name(&self) -> &'static str {
        "skyscrapers"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        self.margin.fit(geometry)
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let digits = values(solution, &self.margin.cells(solution.geometry()));
        let is_seen = |&at: &usize| digits[at] > 0 && digits[..at].iter().all(|&before| before < digits[at]);
        (0..digits.len()).filter(is_seen).count() == self.clue as usize
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let (geometry, clue) = (parts.geometry(), i64::from(self.clue));
        let (cells, numbers) = (self.margin.cells(geometry), geometry.numbers());
        let words = format!("From {} on, the digits higher than all before them number {clue}", cells[0]);
        // The digits differ, so the highest of the first few is at least as high as they are many.
        let after = |[read, seen, highest]: [i64; 3], digit: i64| {
            let next = [read + 1, seen + i64::from(digit > highest), highest.max(digit)];
            let fits = next[1] <= clue && next[2] >= numbers.start() + read && next[0] <= cells.len() as i64;
            (fits && (digit != highest || read == 0)).then_some(next)
        };
        parts.add(&cells, words, |model, vars| {
            model.post(automaton(vars, geometry, [0; 3], after, |[_, seen, _]| seen == clue));
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        let spot = self.margin.spot(sketch);
        sketch.square(spot, 0.66, PALE);
        sketch.text(spot, 0.4, self.clue);
        sketch
            .note("A number in a square counts the digits of its line that are higher than all before them");
    }

    fn save(&self, form: &mut Form<'_>) {
        self.margin.term(form, "Skyscraper", self.clue);
        self.margin.entry(form, "skyscraper", self.clue);
    }
}

impl Variant for HiddenSkyscraper {
    fn name(&self) -> &'static str {
        "hidden-skyscraper"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        self.margin.fit(geometry)
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let digits = values(solution, &self.margin.cells(solution.geometry()));
        digits.windows(2).find(|pair| pair[1] < pair[0]).is_some_and(|pair| pair[1] == i64::from(self.clue))
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let (geometry, clue) = (parts.geometry(), i64::from(self.clue));
        let cells = self.margin.cells(geometry);
        let words =
            format!("From {} on, the first digit that is lower than the one before is {clue}", cells[0]);
        // The highest digit so far, until one is hidden.
        let after = |state: Option<i64>, digit: i64| match state {
            Some(highest) if digit == clue => (digit < highest).then_some(None),
            Some(highest) => (digit > highest).then_some(Some(digit)),
            None => (digit != clue).then_some(None),
        };
        parts.add(&cells, words, |model, vars| {
            model.post(automaton(vars, geometry, Some(-1), after, |state| state.is_none()));
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        let spot = self.margin.spot(sketch);
        sketch.text(spot, 0.4, format!("({})", self.clue));
        sketch.note("A number in brackets is the first digit of its line that is lower than one before it");
    }

    fn save(&self, form: &mut Form<'_>) {
        self.margin.term(form, "HiddenSkyscraper", self.clue);
    }
}

pub(super) const TERMS: Terms = &[
    ("Skyscraper", |term, puzzle| Margin::read(term, puzzle, Skyscrapers::new)),
    ("HiddenSkyscraper", |term, puzzle| Margin::read(term, puzzle, HiddenSkyscraper::new)),
];
