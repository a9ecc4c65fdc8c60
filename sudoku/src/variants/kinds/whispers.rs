use arcwise::constraints::Binary;
use serde_json::json;

use super::shared::*;

/// Neighbours along a line differ by much: in German whispers on 9×9, by at least 5.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Whispers {
    pub(crate) cells: Vec<Cell>,
    pub(crate) gap: u8,
}

impl Whispers {
    /// The line through `cells`, whose neighbours differ by at least `gap`.
    pub fn new(cells: impl IntoIterator<Item = Cell>, gap: u8) -> Self {
        Self { cells: cells.into_iter().collect(), gap }
    }

    /// The cells along the line.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The least difference between neighbours.
    pub fn gap(&self) -> u8 {
        self.gap
    }

    fn allows(&self, a: i64, b: i64) -> bool {
        (a - b).abs() >= i64::from(self.gap)
    }
}

impl Variant for Whispers {
    fn name(&self) -> &'static str {
        "whispers"
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        values(solution, &self.cells).windows(2).all(|pair| self.allows(pair[0], pair[1]))
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let Some(first) = self.cells.first() else { return };
        let words = format!("Neighbours on the whisper line from {first} differ by at least {}", self.gap);
        parts.add(&self.cells, words, |model, vars| {
            for pair in vars.windows(2) {
                model.post(Binary::new(pair[0], pair[1], |a, b| self.allows(a, b)));
            }
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        let rank = sketch.rank("whispers", self.gap);
        let rule = match self.cells.first().filter(|_| rank > 0) {
            None => format!("Neighbours on this line differ by {} or more", self.gap),
            Some(&first) => {
                sketch.tag(first, &self.gap.to_string());
                "If this line starts with a small number, neighbours on it differ by that or more".into()
            }
        };
        sketch.keyed_line(
            &self.cells,
            Stroke::Cored,
            [0x93e093, 0xffbb66, 0x5fb58a, 0xd8d870][rank % 4],
            rule,
        );
    }

    fn save(&self, form: &mut Form<'_>) {
        form.line("Whisper", &[&self.gap], &self.cells);
        form.entry("whispers", json!({ "lines": [Form::names(&self.cells)], "value": self.gap.to_string() }));
    }
}

pub(super) const TERMS: Terms = &[("Whisper", |term, puzzle| {
    let has_gap = term.arguments.first().is_some_and(|word| !word.starts_with(['R', 'r']));
    let gap = if has_gap { term.value()? } else { 5 };
    puzzle.with_variant(Whispers::new(term.cells()?, gap))
})];
