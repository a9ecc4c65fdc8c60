use super::shared::*;
use crate::grid::House;

/// Up to this size the automaton remembers the filling's digits, which prunes more than their sum.
const MAX_REMEMBERED: i64 = 9;
/// The automata of a whole grid grow with the fifth power of its size.
const MAX_SIZE: usize = 25;

/// In a row or column, the digits between the lowest and the highest add up to the clue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sandwich {
    pub(crate) is_row: bool,
    pub(crate) line: usize,
    pub(crate) total: u32,
}

/// How far a line has been read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum State {
    Before,
    Inside { crust: i64, sum: i64, filling: u64 },
    After,
}

impl Sandwich {
    /// The clue of a row, counted from 0.
    pub fn row(row: usize, total: u32) -> Self {
        Self { is_row: true, line: row, total }
    }

    /// The clue of a column, counted from 0.
    pub fn column(column: usize, total: u32) -> Self {
        Self { is_row: false, line: column, total }
    }

    /// Whether it is the clue of a row, and not of a column.
    pub fn is_row(&self) -> bool {
        self.is_row
    }

    /// Its row or column, counted from 0.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The clue.
    pub fn total(&self) -> u32 {
        self.total
    }

    fn house(self, geometry: &Geometry) -> &House {
        &geometry.houses()[if self.is_row { self.line } else { geometry.size() + self.line }]
    }

    fn after(self, state: State, digit: i64, size: i64) -> Option<State> {
        let (is_crust, total) = (digit == 1 || digit == size, i64::from(self.total));
        match state {
            State::Before if is_crust => Some(State::Inside { crust: digit, sum: 0, filling: 0 }),
            State::Before | State::After => (!is_crust).then_some(state),
            State::Inside { crust, sum, .. } if is_crust => {
                (digit != crust && sum == total).then_some(State::After)
            }
            State::Inside { crust, sum, filling } => {
                let bit = u64::from(size <= MAX_REMEMBERED) << digit;
                let fits = filling & bit == 0 && sum + digit <= total.min(size * (size - 1) / 2);
                fits.then_some(State::Inside { crust, sum: sum + digit, filling: filling | bit })
            }
        }
    }
}

impl Variant for Sandwich {
    fn name(&self) -> &'static str {
        "sandwich"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        match geometry.size() {
            size if size <= self.line => Err(VariantError::new("the sandwich's line is outside the grid")),
            size if size > MAX_SIZE => {
                Err(VariantError::new(format!("sandwiches need a grid of at most {MAX_SIZE} rows")))
            }
            _ => Ok(geometry.clone()),
        }
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let digits = values(solution, self.house(solution.geometry()).cells());
        let mut pieces = digits.split(|&digit| digit == 1 || digit == digits.len() as i64);
        pieces.nth(1).is_some_and(|filling| filling.iter().sum::<i64>() == i64::from(self.total))
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let (house, total) = (self.house(parts.geometry()), self.total);
        let words = format!("In {house}, the digits between the lowest and the highest add up to {total}");
        parts.add(house.cells(), words, |model, vars| {
            let after = |state, digit| self.after(state, digit, vars.len() as i64);
            model.post(automaton(vars, State::Before, State::After, after));
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        let along = self.line as f32 + 0.5;
        sketch.text(if self.is_row { [-0.4, along] } else { [along, -0.35] }, 0.45, self.total);
        sketch.note("sandwich sums");
    }
}
