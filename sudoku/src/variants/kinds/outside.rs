use super::shared::*;

/// The automata of a whole grid grow with the fifth power of its size.
const MAX_SIZE: usize = 16;

/// A clue in the margin, about the digits of a row or column as they are read from there.
#[derive(Debug, PartialEq)]
pub(crate) struct Outside {
    pub(crate) measure: Measure,
    /// The whole line, from the clue on.
    pub(crate) cells: Vec<Cell>,
    pub(crate) number: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Measure {
    /// The sum of as many digits as the first one says.
    XSum,
    /// How many digits are higher than all before them.
    Skyscrapers,
}

impl Outside {
    /// The row and column of the clue, both from 1 inside the grid.
    pub(crate) fn margin(&self) -> [usize; 2] {
        [Cell::row, Cell::column].map(|of| 2 * of(self.cells[0]) + 1 - of(self.cells[1]))
    }

    /// A state is the measure so far, with the digits still to add or the highest one. It starts as zeros.
    fn after(&self, [measure, other]: [i64; 2], digit: i64) -> Option<[i64; 2]> {
        let next = match self.measure {
            Measure::XSum if measure == 0 => [digit, digit - 1],
            Measure::XSum if other > 0 => [measure + digit, other - 1],
            Measure::Skyscrapers if digit > other => [measure + 1, digit],
            Measure::Skyscrapers if digit == other => return None,
            _ => [measure, other],
        };
        (next[0] <= self.number.into()).then_some(next)
    }
}

impl Variant for Outside {
    fn name(&self) -> &'static str {
        if self.measure == Measure::XSum { "x-sum" } else { "skyscrapers" }
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        match geometry.size() {
            ..=MAX_SIZE => Ok(geometry.clone()),
            _ => Err(VariantError::new(format!("such a clue needs a grid of at most {MAX_SIZE} rows"))),
        }
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let digits = values(solution, &self.cells);
        let is_seen = |&at: &usize| digits[..at].iter().all(|&before| before < digits[at]);
        i64::from(self.number)
            == match self.measure {
                Measure::XSum => digits[..digits[0] as usize].iter().sum(),
                Measure::Skyscrapers => (0..digits.len()).filter(is_seen).count() as i64,
            }
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let (first, number) = (self.cells[0], self.number);
        let words = match self.measure {
            Measure::XSum => format!("From {first} on, as many digits as it says add up to {number}"),
            Measure::Skyscrapers => {
                format!("From {first} on, the digits higher than all before them number {number}")
            }
        };
        let last = if self.measure == Measure::XSum { 0 } else { self.cells.len() as i64 };
        parts.add(&self.cells, words, |model, vars| {
            model.post(automaton(vars, [0, 0], [number.into(), last], |state, digit| {
                self.after(state, digit)
            }));
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        let [y, x] = self.margin().map(|line| line as f32 - 0.5);
        if self.measure == Measure::XSum {
            sketch.badge([x, y], 0.36, WHITE);
            sketch.note("X-sums in circles");
        } else {
            sketch.square([x, y], 0.66, PALE);
            sketch.note("skyscrapers in squares");
        }
        sketch.text([x, y], 0.4, self.number);
    }
}
