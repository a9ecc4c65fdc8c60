use arcwise::constraints::Combination;

use super::shared::*;

/// The digits of a cage differ, and neither one of them nor any several add up to its number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RellikCage {
    cells: Vec<Cell>,
    number: u32,
}

impl RellikCage {
    /// The cage in which no digits make `number`.
    pub fn new(cells: impl IntoIterator<Item = Cell>, number: u32) -> Self {
        Self { cells: cells.into_iter().collect(), number }
    }
}

/// Whether `digit` makes `number`, alone or with any of `others`.
fn completes(others: &[i64], digit: i64, number: u32) -> bool {
    let mut sums = std::collections::BTreeSet::from([digit]);
    others.iter().for_each(|other| sums.extend(Vec::from_iter(sums.iter().map(|sum| sum + other))));
    sums.contains(&number.into())
}

impl Variant for RellikCage {
    fn name(&self) -> &'static str {
        "rellik-cage"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        check_few_sets(geometry, self.cells.len())?;
        check_area(geometry, &self.cells)
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let digits = values(solution, &self.cells);
        all_differ(solution, &self.cells)
            && (0..digits.len()).all(|at| !completes(&digits[..at], digits[at], self.number))
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let (geometry, number) = (parts.geometry(), self.number);
        let words = format!(
            "The cage of {} holds different digits, of which none add up to {number}",
            list(&self.cells, "and")
        );
        parts.add(&self.cells, words, |model, vars| {
            model.post(Combination::new(
                vars,
                digit_sets(geometry, vars.len(), |set, digit| !completes(set, digit, number)),
            ));
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.cage(&self.cells, format!("no {}", self.number));
        sketch.note("In a cage marked 'no n', the digits differ, and no one or several of them make n");
    }

    fn save(&self, form: &mut Form<'_>) {
        form.term("RellikCage", &[&self.number], &self.cells);
    }
}

pub(super) const TERMS: Terms = &[("RellikCage", |term, puzzle| {
    let number = term.value()?;
    puzzle.with_variant(RellikCage::new(term.cells()?, number))
})];
