//! Which clues and rules make a puzzle impossible.

use arcwise::{Constraint, Diagnosis, Model, ModelError};

use super::engine::limits;
use super::{SolveError, Solver};
use crate::grid::{Cell, Puzzle};
use crate::model::Grid;
use crate::rules::Rules;
use crate::variants::{Part, for_each_part};

/// Some clues and rules of a puzzle that cannot all hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contradiction {
    /// The cells whose clues or pencil marks take part, in reading order.
    pub clues: Vec<Cell>,
    /// The parts of variants that do.
    pub rules: Vec<ClashingRule>,
}

/// One cage, line or pair in a [`Contradiction`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClashingRule {
    /// The [name](crate::variants::Variant::name) of its variant.
    pub name: &'static str,
    /// What it says, as a sentence without the full stop.
    pub text: String,
    /// The cells that it is about.
    pub cells: Vec<Cell>,
}

struct Posted<'a>(&'a Grid, &'a Part<'a>);

impl Constraint for Posted<'_> {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        self.0.post_part(model, self.1);
        Ok(())
    }
}

impl Solver {
    /// The cells whose clues, or pencil marks, contradict each other, in reading order.
    /// `None` if the puzzle has a solution; no cell if its rules alone allow none.
    ///
    /// Without any one of these clues, the others have a solution. That takes a search for each.
    /// If the time runs out once a contradiction is known, some of its clues may be spare.
    ///
    /// ```
    /// use arcwise_sudoku::{Puzzle, Solver};
    ///
    /// // r1c3 and r1c4 need a 3 between them, but their box has one.
    /// let puzzle: Puzzle = "12....3.4.......".parse()?;
    /// let cells = Solver::new().conflicting_clues(&puzzle)?.expect("it has no solution");
    /// assert_eq!(Vec::from_iter(cells.iter().map(|cell| cell.to_string())), ["r1c1", "r1c2", "r2c3"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the search is stopped before it finds a solution or a contradiction, or a variant is invalid.
    pub fn conflicting_clues(&self, puzzle: &Puzzle) -> Result<Option<Vec<Cell>>, SolveError> {
        Ok(self.diagnose(puzzle, false)?.map(|contradiction| contradiction.clues))
    }

    /// As [`conflicting_clues`](Self::conflicting_clues), with the cages, lines and pairs that take part, of
    /// which none can be spared either. Houses, a variant's too, are taken for granted.
    ///
    /// ```
    /// use arcwise_sudoku::Solver;
    ///
    /// let puzzle = ".Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R4C1~R4C2.~R1C4_2".parse()?;
    /// let found = Solver::new().contradiction(&puzzle)?.expect("the cage needs the 2");
    /// assert_eq!((found.clues.len(), found.rules.len(), found.rules[0].name), (1, 1, "killer-cage"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for `conflicting_clues`.
    pub fn contradiction(&self, puzzle: &Puzzle) -> Result<Option<Contradiction>, SolveError> {
        self.diagnose(puzzle, true)
    }

    fn diagnose(&self, puzzle: &Puzzle, doubts_rules: bool) -> Result<Option<Contradiction>, SolveError> {
        let (budget, mut rules) = (self.budget(), Vec::new());
        let (mut model, cells) = (Model::new(), puzzle.geometry().cells());
        let grid = Grid::new(&mut model, puzzle.geometry());
        grid.post_rules(&mut model, &Rules::default());
        for_each_part(puzzle, false, |name, part| {
            if doubts_rules && !budget.is_spent() {
                model.post_named(rules.len().to_string(), Posted(&grid, &part));
                rules.push(ClashingRule { name, text: part.words.to_string(), cells: part.cells.to_vec() });
            } else if !budget.is_spent() {
                grid.post_part(&mut model, &part);
            }
        });
        if puzzle.has_variants() && budget.is_spent() {
            return Err(budget.reason());
        }
        for &cell in cells {
            let allowed = puzzle.candidates(cell);
            grid.lacks(cell, puzzle.geometry().digits() - allowed)
                .for_each(|atom| model.post_named(cell.to_string(), atom));
        }
        match model.diagnose(&limits(&budget)).map_err(|_| SolveError::InvalidVariant)? {
            Diagnosis::Satisfiable => Ok(None),
            Diagnosis::Unknown(_) => Err(budget.reason()),
            Diagnosis::Minimal(names) | Diagnosis::Sufficient(names, _) => {
                let is_named = |name: &dyn ToString| names.contains(&name.to_string().as_str());
                let clues = cells.iter().copied().filter(|cell| is_named(cell)).collect();
                let rules = rules.into_iter().enumerate().filter(|(place, _)| is_named(place));
                Ok(Some(Contradiction { clues, rules: rules.map(|(_, rule)| rule).collect() }))
            }
        }
    }
}
