use arcwise::constraints::Combination;

use super::shared::*;

on_cells! {
    /// A line holds a run of consecutive digits, in any order.
    Renban,
    /// The line through these cells. It may pass a cell twice, as a loop does.
    new
}

impl Renban {
    fn members(&self) -> Vec<Cell> {
        let mut cells = self.0.clone();
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}

impl Variant for Renban {
    fn name(&self) -> &'static str {
        "renban"
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let mut digits = values(solution, &self.members());
        digits.sort_unstable();
        digits.windows(2).all(|pair| pair[1] == pair[0] + 1)
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let (Some(first), (low, high)) = (self.0.first(), parts.geometry().numbers().into_inner()) else {
            return;
        };
        let words = format!("The renban line from {first} holds a run of consecutive digits");
        parts.add(&self.members(), words, |model, vars| {
            let reach = vars.len() as i64 - 1;
            model.post(Combination::new(vars, (low..=high - reach).map(|lowest| lowest..=lowest + reach)));
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.keyed_line(
            &self.0,
            Stroke::Hollow,
            0xe89ce8,
            "This line holds consecutive digits, in any order",
        );
    }

    fn save(&self, form: &mut Form<'_>) {
        let passes_twice = self.members().len() < self.0.len();
        form.line("Renban", &[], &if passes_twice { self.members() } else { self.0.clone() });
        form.line_entry("renban", &self.0);
    }
}

pub(super) const TERMS: Terms = &[("Renban", |term, puzzle| {
    let cells = term.cells()?;
    check_cells(puzzle.geometry(), &cells)?;
    puzzle.with_variant(Renban::new(cells))
})];
