use arcwise::constraints::{AllDifferent, Clause, ExactlyOne, Maximum, Minimum, When};

use super::shared::*;

/// Up to this many digits, the automaton of a whole house remembers its filling, which prunes more than the sum.
const MAX_REMEMBERED: usize = 10;

/// The digits of a cage differ, and those between its lowest and its highest add up to its total.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lunchbox {
    cells: Vec<Cell>,
    total: u32,
}

impl Lunchbox {
    /// The cage of `cells`, in the order in which they are read.
    pub fn new(cells: impl IntoIterator<Item = Cell>, total: u32) -> Self {
        Self { cells: cells.into_iter().collect(), total }
    }
}

/// How far a whole house has been read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum State {
    Before,
    Inside { crust: i64, sum: i64, filling: u64 },
    After,
}

pub(super) fn filling(digits: &[i64]) -> i64 {
    let place = |digit| digits.iter().position(|own| Some(own) == digit).unwrap_or(0);
    let (low, high) = (place(digits.iter().min()), place(digits.iter().max()));
    digits.get(low.min(high) + 1..low.max(high)).unwrap_or_default().iter().sum()
}

/// For digits that differ.
pub(super) fn post_filling(model: &mut Model, vars: &[IntVar], geometry: &Geometry, total: i64) {
    if vars.len() == geometry.size() && vars.len() > 1 {
        return post_whole(model, vars, geometry, total);
    }
    let (low, high) = (model.int_var(geometry.numbers()), model.int_var(geometry.numbers()));
    model.post(Minimum::new(vars, low));
    model.post(Maximum::new(vars, high));
    model.post(high.ge(low + (vars.len() as i64 - 1)));
    let [lows, highs] =
        [low, high].map(|end| Vec::from_iter(vars.iter().map(|var| model.reify(var.eq(end)))));
    let crusts: Vec<_> =
        lows.iter().zip(&highs).map(|(&low, &high)| model.reify(Clause::new([low, high]))).collect();
    model.post(ExactlyOne::new(lows));
    model.post(ExactlyOne::new(highs));
    model.post(LinearExpr::sum(&crusts).eq(if vars.len() > 1 { 2 } else { i64::from(total == 0) }));
    for (first, last) in (0..vars.len()).flat_map(|last| (0..last).map(move |first| (first, last))) {
        model.post(When::new(
            [crusts[first], crusts[last]],
            LinearExpr::sum(&vars[first + 1..last]).eq(total),
        ));
    }
}

fn post_whole(model: &mut Model, vars: &[IntVar], geometry: &Geometry, total: i64) {
    let (low, high) = geometry.numbers().into_inner();
    let remembers = vars.len() <= MAX_REMEMBERED;
    // Bit `s` is set if some digits that are not in the filling add up to `s`.
    let spare_sums = |filling: u64| {
        (low + 1..high)
            .filter(|digit| filling >> digit & 1 == 0)
            .fold(1_u64, |sums, digit| sums | sums << digit)
    };
    let after = |state, digit| match state {
        State::Before if digit == low || digit == high => {
            Some(State::Inside { crust: digit, sum: 0, filling: 0 })
        }
        State::Before | State::After => (digit != low && digit != high).then_some(state),
        State::Inside { crust, sum, .. } if digit == low || digit == high => {
            (digit != crust && sum == total).then_some(State::After)
        }
        State::Inside { crust, sum, filling } => {
            let (bit, rest) = (u64::from(remembers) << digit, total - sum - digit);
            let fits = filling & bit == 0 && rest >= 0 && total < geometry.numbers().sum::<i64>();
            let next = State::Inside { crust, sum: sum + digit, filling: filling | bit };
            (fits && (!remembers || spare_sums(filling | bit) >> rest & 1 == 1)).then_some(next)
        }
    };
    model.post(automaton(vars, geometry, State::Before, after, |state| state == State::After));
}

impl Variant for Lunchbox {
    fn name(&self) -> &'static str {
        "lunchbox"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        check_area(geometry, &self.cells)
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        all_differ(solution, &self.cells) && filling(&values(solution, &self.cells)) == i64::from(self.total)
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let (geometry, total) = (parts.geometry(), self.total);
        let words = format!(
            "In the lunchbox from {}, the digits between the lowest and the highest add up to {total}",
            self.cells[0]
        );
        parts.add(&self.cells, words, |model, vars| {
            model.post(AllDifferent::new(vars));
            post_filling(model, vars, geometry, total.into());
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.cage(&self.cells, format!(":{}:", self.total));
        sketch.line_in(Tier::Thread, Sketch::path(&self.cells), 0.06, PALE);
        sketch.note("In a cage marked :n:, the digits differ, and those between the lowest and the highest add up to n");
    }

    fn save(&self, form: &mut Form<'_>) {
        form.term("Lunchbox", &[&self.total], &self.cells);
    }
}

pub(super) const TERMS: Terms = &[("Lunchbox", |term, puzzle| {
    let number = term.value()?;
    puzzle.with_variant(Lunchbox::new(term.cells()?, number))
})];
