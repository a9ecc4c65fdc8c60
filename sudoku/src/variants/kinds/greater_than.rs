use super::relation::save_pairs;
use super::shared::*;

/// A sign between two cells says which is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GreaterThan([Cell; 2]);

impl GreaterThan {
    /// The digit in `high` is greater than that in `low`.
    pub fn new(high: Cell, low: Cell) -> Self {
        Self([high, low])
    }
}

impl Variant for GreaterThan {
    fn name(&self) -> &'static str {
        "greater-than"
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        solution.digit(self.0[0]) > solution.digit(self.0[1])
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let [high, low] = self.0;
        parts.add(&self.0, format_args!("By their sign, {high} is greater than {low}"), |model, vars| {
            model.post(vars[0].gt(vars[1]))
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        let [high, low] = self.0;
        if !high.touches(low) {
            return lettered(sketch, &self.0, format_args!("{high} > {low}"));
        }
        let ([x, y], [to_x, to_y]) = (Sketch::center(&self.0), Sketch::center(&[low]));
        let (across, down) = (2.0 * (to_x - x), 2.0 * (to_y - y));
        let point = |out: f32, aside: f32| [x + across * out + down * aside, y + down * out + across * aside];
        sketch.line_in(Tier::Sign, [point(-0.1, -0.15), point(0.1, 0.0), point(-0.1, 0.15)], 0.045, 0);
        sketch.note("A sign between two cells points to the lower digit");
    }

    fn save(&self, form: &mut Form<'_>) {
        if self.0[0].touches(self.0[1]) {
            form.term("GreaterThan", &[], &self.0);
        } else {
            save_pairs(form, "greater than", [self.0], |high, low| high > low);
        }
    }
}

pub(super) const TERMS: Terms =
    &[("GreaterThan", |term, puzzle| with_each(puzzle, term.neighbours()?.into_iter().map(GreaterThan)))];
