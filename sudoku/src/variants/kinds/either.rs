use arcwise::constraints::{AllDifferent, Clause, InSet, When};
use arcwise::{Constraint, IntSet, ModelError};

use super::shared::*;
use crate::variants::for_each_part;

/// At least one of some sets of rules holds.
///
/// Each is a puzzle on the same grid, whose clues, pencil marks and variants all have to hold together.
///
/// ```
/// use arcwise_sudoku::variants::{Cage, Either, Thermometer};
/// use arcwise_sudoku::{Count, Geometry, Puzzle, Solver};
///
/// let blank = Puzzle::new(Geometry::new(4)?);
/// let cells = blank.geometry().parse_cells("r1c1 r1c2")?;
/// let rises = blank.clone().with_variant(Thermometer::new(cells.clone()))?;
/// let makes_five = blank.clone().with_variant(Cage::new(cells, 5))?;
/// let puzzle = blank.with_variant(Either::new([rises, makes_five]))?;
/// // Of the 12 ways to fill two cells, 6 rise and 2 more make five.
/// assert_eq!(Solver::new().count(&puzzle, None)?, Count::Exactly(288 * 8 / 12));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Either(Vec<Puzzle>);

impl Either {
    /// One of `branches` is solved too.
    pub fn new(branches: impl IntoIterator<Item = Puzzle>) -> Self {
        Self(branches.into_iter().collect())
    }

    /// The cells that any branch is about, and the branches in words.
    fn survey(&self, outer: Option<&Geometry>) -> (Vec<Cell>, String) {
        let (mut cells, mut branches) = (Vec::new(), Vec::new());
        for branch in &self.0 {
            let mut rules = Vec::new();
            for (cell, numbers) in marks(branch) {
                cells.push(cell);
                rules.push(format!("{cell} is {}", list(numbers.iter(), "or")));
            }
            for set in added_sets(branch, outer) {
                cells.extend(set);
                rules.push(format!("{} differ", list(set, "and")));
            }
            for_each_part(branch, false, |_, part| {
                cells.extend(part.cells);
                let mut words = part.words.to_string();
                words.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
                rules.extend((!rules.contains(&words)).then_some(words));
            });
            branches.push(rules.join(", and "));
        }
        cells.sort_unstable();
        cells.dedup();
        (cells, branches.join("; or "))
    }
}

fn marks(branch: &Puzzle) -> impl Iterator<Item = (Cell, IntSet)> {
    let geometry = branch.geometry();
    let marked = geometry.cells().iter().filter(|&&cell| branch.candidates(cell) != geometry.digits());
    marked.map(|&cell| (cell, branch.candidates(cell).iter().map(|digit| geometry.number(digit)).collect()))
}

/// The sets of a branch's grid that the `outer` one lacks, or else all that variants can add.
fn added_sets<'a>(branch: &'a Puzzle, outer: Option<&'a Geometry>) -> impl Iterator<Item = &'a [Cell]> {
    let is_added = move |set: &&crate::grid::House| match outer {
        Some(outer) => !outer.sets().any(|own| own.cells() == set.cells()),
        None => matches!(set.kind(), HouseKind::Diagonal | HouseKind::Group | HouseKind::Extra),
    };
    branch.geometry().sets().filter(is_added).map(|set| set.cells())
}

/// All that a branch says, on the variables of some cells.
struct Branch<'a> {
    puzzle: &'a Puzzle,
    outer: &'a Geometry,
    cells: &'a [Cell],
    vars: &'a [IntVar],
}

impl Constraint for Branch<'_> {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let vars = |cells: &[Cell]| {
            Vec::from_iter(
                cells.iter().flat_map(|cell| self.cells.binary_search(cell)).map(|at| self.vars[at]),
            )
        };
        marks(self.puzzle).for_each(|(cell, numbers)| model.post(InSet::new(vars(&[cell])[0], numbers)));
        added_sets(self.puzzle, Some(self.outer)).for_each(|set| model.post(AllDifferent::new(vars(set))));
        for_each_part(self.puzzle, false, |_, part| (part.post)(model, &vars(part.cells)));
        Ok(())
    }
}

impl Variant for Either {
    fn name(&self) -> &'static str {
        "either"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        let is_alike =
            |own: &Geometry| own.cells() == geometry.cells() && own.numbers() == geometry.numbers();
        require(
            geometry,
            !self.0.is_empty() && self.0.iter().all(|branch| is_alike(branch.geometry())),
            "it needs branches on the same grid",
        )
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        self.0.iter().any(|branch| Solution::verify(branch, solution.values()).is_some())
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let outer = parts.geometry();
        let (cells, words) = self.survey(Some(outer));
        parts.add(&cells, format_args!("Either {words}"), |model, vars| {
            let chosen = model.bool_vars(self.0.len());
            for (puzzle, &is_chosen) in self.0.iter().zip(&chosen) {
                model.post(When::new([is_chosen], Branch { puzzle, outer, cells: &cells, vars }));
            }
            model.post(Clause::new(chosen));
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        let (cells, words) = self.survey(None);
        lettered(sketch, &cells, format_args!("either {words}"));
    }

    fn save(&self, form: &mut Form<'_>) {
        form.either(&self.0);
    }
}
