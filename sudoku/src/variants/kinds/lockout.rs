use super::shared::*;

/// The digits in the diamonds at the ends of a line differ by much, and no digit on it lies between them or equals one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LockoutLine {
    cells: Vec<Cell>,
    gap: u8,
}

impl LockoutLine {
    /// The line from one diamond to the other, which differ by at least `gap`.
    pub fn new(cells: impl IntoIterator<Item = Cell>, gap: u8) -> Self {
        Self { cells: cells.into_iter().collect(), gap }
    }
}

impl Variant for LockoutLine {
    fn name(&self) -> &'static str {
        "lockout-line"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        require(geometry, self.cells.len() > 1, "the line needs two ends")
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let [a, inner @ .., b] = &values(solution, &self.cells)[..] else { return true };
        (a - b).abs() >= i64::from(self.gap) && inner.iter().all(|digit| digit < a.min(b) || digit > a.max(b))
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let (first, last, gap) = (self.cells[0], self.cells[self.cells.len() - 1], self.gap);
        let words = format!(
            "The diamonds {first} and {last} differ by at least {gap}, and lock out the digits from one to the other"
        );
        parts.add(&self.cells, words, |model, vars| {
            let ends = [vars[0], vars[vars.len() - 1]];
            model.post(arcwise::constraints::Binary::new(ends[0], ends[1], |a, b| {
                (a - b).abs() >= i64::from(gap)
            }));
            for &digit in &vars[1..vars.len() - 1] {
                let is_below = model.bool_var();
                for end in ends {
                    model.post(is_below.implies(digit.lt(end)));
                    model.post((!is_below).implies(digit.gt(end)));
                }
            }
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.line_in(Tier::Thread, Sketch::path(&self.cells), 0.1, 0xaabeef);
        for [x, y] in Sketch::path(&[self.cells[0], self.cells[self.cells.len() - 1]]) {
            sketch.disc_in(Tier::Ring, [x, y], 0.3, WHITE);
            sketch.line_in(
                Tier::Sign,
                [[x, y - 0.44], [x + 0.44, y], [x, y + 0.44], [x - 0.44, y], [x, y - 0.44]],
                0.04,
                0x4a6fd0,
            );
        }
        sketch.note(format!(
            "Two diamonds differ by {} or more, and no digit on their line lies between them or equals one",
            self.gap
        ));
    }

    fn save(&self, form: &mut Form<'_>) {
        form.term("Lockout", &[&self.gap], &self.cells);
    }
}

pub(super) const TERMS: Terms = &[("Lockout", |term, puzzle| {
    let number = term.value()?;
    puzzle.with_variant(LockoutLine::new(term.cells()?, number))
})];
