use super::shared::*;

on_cells! {
    /// Digits rise strictly from a thermometer's bulb to its tip.
    Thermometer,
    /// Its cells, from the bulb on.
    new
}

impl Variant for Thermometer {
    fn name(&self) -> &'static str {
        "thermometer"
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        values(solution, &self.0).is_sorted_by(|a, b| a < b)
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let Some(bulb) = self.0.first() else { return };
        parts.add(&self.0, format_args!("Digits rise along the thermometer from {bulb}"), |model, vars| {
            vars.windows(2).for_each(|pair| model.post(pair[0].lt(pair[1])));
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        let path = Sketch::path(&self.0);
        path.first().into_iter().for_each(|&bulb| sketch.disc_in(Tier::Bulb, bulb, 0.38, PALE));
        sketch.line_in(Tier::Band, path, 0.28, PALE);
        sketch.note("Digits rise from the bulb of a thermometer");
    }

    fn save(&self, form: &mut Form<'_>) {
        form.line("Thermo", &[], &self.0);
        form.line_entry("thermometer", &self.0);
    }
}

pub(super) const TERMS: Terms =
    &[("Thermo", |term, puzzle| puzzle.with_variant(Thermometer::new(term.cells()?)))];
