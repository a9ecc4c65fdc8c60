use super::shared::*;

/// Some groups of cells all have the same sum.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct EqualSums(Vec<Vec<Cell>>);

impl EqualSums {
    /// The groups. Their digits may repeat.
    pub fn new(groups: impl IntoIterator<Item = impl IntoIterator<Item = Cell>>) -> Self {
        Self(groups.into_iter().map(Vec::from_iter).collect())
    }
}

impl Variant for EqualSums {
    fn name(&self) -> &'static str {
        "equal-sums"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        require(
            geometry,
            self.0.len() > 1 && !self.0.contains(&Vec::new()),
            "it needs two groups, each with a cell",
        )
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        self.0.iter().all(|group| total(solution, group) == total(solution, &self.0[0]))
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let sums =
            self.0.iter().map(|group| group.iter().map(Cell::to_string).collect::<Vec<_>>().join(" + "));
        let words = format!("The sums {} are equal", list(sums, "and"));
        parts.add(&self.0.concat(), words, |model, vars| {
            post_equal_sums(model, vars, self.0.iter().map(Vec::len))
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        let letter = sketch.letter();
        for (number, group) in (1..).zip(&self.0) {
            group.iter().for_each(|&cell| sketch.tag(cell, &format!("{letter}{number}")));
        }
        sketch.note(format!("{letter}1 to {letter}{} have the same sum", self.0.len()));
    }

    fn save(&self, form: &mut Form<'_>) {
        form.term("EqualSum", &[], &self.0[0]);
        self.0[1..].iter().for_each(|group| form.more("~-", group));
    }
}

pub(super) const TERMS: Terms =
    &[("EqualSum", |term, puzzle| puzzle.with_variant(EqualSums::new(term.lists("-")?)))];
