use arcwise::IntSet;
use arcwise::constraints::InSet;

use super::shared::*;

/// A cell holds an odd digit, or an even one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Parity {
    /// It is odd, and drawn as a circle.
    Odd(Cell),
    /// It is even, and drawn as a square.
    Even(Cell),
}

impl Parity {
    /// The cell, and its digit's remainder by 2.
    fn split(self) -> (Cell, i64) {
        match self {
            Self::Odd(cell) => (cell, 1),
            Self::Even(cell) => (cell, 0),
        }
    }
}

impl Variant for Parity {
    fn name(&self) -> &'static str {
        match self {
            Self::Odd(_) => "odd",
            Self::Even(_) => "even",
        }
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let (cell, remainder) = self.split();
        value(solution, cell) % 2 == remainder
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let ((cell, remainder), geometry) = (self.split(), parts.geometry());
        parts.add(&[cell], format_args!("The cell {cell} is marked {}", self.name()), |model, vars| {
            let digits: IntSet = geometry.numbers().filter(|digit| digit % 2 == remainder).collect();
            model.post(InSet::new(vars[0], digits));
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        match *self {
            Self::Odd(cell) => sketch.disc_in(Tier::Bulb, Sketch::center(&[cell]), 0.38, PALE),
            Self::Even(cell) => sketch.square(Sketch::center(&[cell]), 0.72, PALE),
        }
        sketch.note(if matches!(self, Self::Odd(_)) {
            "A shaded disc is odd"
        } else {
            "A shaded square is even"
        });
    }

    fn save(&self, form: &mut Form<'_>) {
        let (cell, remainder) = self.split();
        form.marks(cell, form.geometry().numbers().filter(|digit| digit % 2 == remainder));
        form.cell_entry(self.name(), cell);
    }
}
