use super::shared::*;

const BLUE: u32 = 0xaaccff;

/// Digits rise or stay the same from the bulb on.
#[derive(Debug, PartialEq)]
pub(crate) struct SlowThermometer(pub(crate) Vec<Cell>);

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
        path.first().into_iter().for_each(|&bulb| sketch.disc(bulb, 0.38, BLUE));
        sketch.line(path, 0.28, BLUE);
        sketch.note("blue thermometers are slow");
    }
}
