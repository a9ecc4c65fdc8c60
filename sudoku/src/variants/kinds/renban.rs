use arcwise::constraints::{AllDifferent, Clause};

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
        let (Some(first), size) = (self.0.first(), parts.geometry().size() as i64) else { return };
        let words = format!("The renban line from {first} holds a run of consecutive digits");
        parts.add(&self.members(), words, |model, vars| {
            let reach = vars.len() as i64 - 1;
            let lowest = model.int_var(1..=(size - reach).max(1));
            model.post(AllDifferent::new(vars));
            for &var in vars {
                model.post(lowest.le(var));
                model.post(var.le(lowest + reach));
            }
            // A digit within the run is somewhere on the line.
            for digit in 1..=size {
                let outside = [lowest.at_least(digit + 1), lowest.at_most(digit - reach - 1)];
                model.post(Clause::new(vars.iter().map(|var| var.is(digit)).chain(outside)));
            }
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.line(Sketch::path(&self.0), 0.26, 0xf0b4f0);
        sketch.note("renban in pink");
    }
}
