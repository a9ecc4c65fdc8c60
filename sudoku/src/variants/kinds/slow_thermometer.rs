use super::relation::save_pairs;
use super::shared::*;

const BLUE: u32 = 0xaaccff;

on_cells! {
    /// Digits rise or stay the same from the bulb on.
    SlowThermometer,
    /// Its cells, from the bulb on.
    new
}

impl Variant for SlowThermometer {
    fn name(&self) -> &'static str {
        "slow-thermometer"
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        values(solution, &self.0).is_sorted()
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let Some(bulb) = self.0.first() else { return };
        let words = format!("Digits never fall along the slow thermometer from {bulb}");
        parts.add(&self.0, words, |model, vars| {
            vars.windows(2).for_each(|pair| model.post(pair[0].le(pair[1])));
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        let path = Sketch::path(&self.0);
        path.first().into_iter().for_each(|&bulb| sketch.disc_in(Tier::Bulb, bulb, 0.38, BLUE));
        sketch.line_in(Tier::Band, path.clone(), 0.28, BLUE);
        sketch.line_in(Tier::Thread, path, 0.12, WHITE);
        sketch.note("Digits rise or stay the same from the bulb of a hollow thermometer");
    }

    fn save(&self, form: &mut Form<'_>) {
        save_pairs(form, "slow thermometer", Some(&self.0).filter(|cells| cells.len() > 1), |a, b| a <= b);
        form.line_entry("slowthermometer", &self.0);
    }
}
