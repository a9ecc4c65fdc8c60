use super::shared::*;

/// The digits of any cells, each times a weight, add up to a total. They may repeat.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sum {
    cells: Vec<Cell>,
    weights: Vec<i32>,
    total: i64,
}

impl Sum {
    /// The digits of `cells` add up to `total`.
    pub fn new(cells: impl IntoIterator<Item = Cell>, total: i64) -> Self {
        Self::weighted(cells.into_iter().map(|cell| (1, cell)), total)
    }

    /// Each cell counts as often as its weight says, which may be negative.
    pub fn weighted(terms: impl IntoIterator<Item = (i32, Cell)>, total: i64) -> Self {
        let (weights, cells) = terms.into_iter().unzip();
        Self { cells, weights, total }
    }

    fn is_plain(&self) -> bool {
        self.weights.iter().all(|&weight| weight == 1)
    }

    /// `r1c1 + 2×r1c2 − r1c3 = 7`.
    fn equation(&self) -> String {
        let term = |(&weight, cell): (&i32, &Cell)| {
            let times = if weight.unsigned_abs() == 1 {
                String::new()
            } else {
                format!("{}×", weight.unsigned_abs())
            };
            format!("{} {times}{cell} ", if weight < 0 { '-' } else { '+' })
        };
        let terms: String = self.weights.iter().zip(&self.cells).map(term).collect();
        format!("{}= {}", terms.trim_start_matches("+ "), self.total)
    }
}

impl Variant for Sum {
    fn name(&self) -> &'static str {
        "sum"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        require(
            geometry,
            !self.cells.is_empty() && self.total.unsigned_abs() < 1 << 40,
            "it needs a cell, and a total of up to 12 digits",
        )
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let digits = values(solution, &self.cells);
        self.weights.iter().zip(digits).map(|(&weight, digit)| i64::from(weight) * digit).sum::<i64>()
            == self.total
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let words = format!("It is given that {}", self.equation());
        if self.is_plain() {
            return parts.sum(&self.cells, self.total, words);
        }
        parts.add(&self.cells, words, |model, vars| {
            model.post(
                LinearExpr::weighted(self.weights.iter().map(|&weight| i64::from(weight)), vars)
                    .eq(self.total),
            );
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        lettered(sketch, &self.cells, self.equation());
    }

    fn save(&self, form: &mut Form<'_>) {
        let weights: String = self.weights.iter().map(|weight| format!("_{weight}")).collect();
        let sum = if self.is_plain() { self.total.to_string() } else { format!("{}_={weights}", self.total) };
        form.term("Sum", &[&sum], &self.cells);
    }
}

pub(super) const TERMS: Terms = &[("Sum", |term, puzzle| {
    let (sum, cells): (String, _) = (term.value()?, term.cells()?);
    let Some((total, weights)) = sum.split_once("_=_") else {
        return puzzle.with_variant(Sum::new(cells, Term::parse(&sum)?));
    };
    let weights: Vec<i32> = weights.split('_').map(Term::parse).collect::<Result<_, _>>()?;
    require(puzzle.geometry(), weights.len() == cells.len(), "it needs a weight for each cell")?;
    puzzle.with_variant(Sum::weighted(weights.into_iter().zip(cells), Term::parse(total)?))
})];
