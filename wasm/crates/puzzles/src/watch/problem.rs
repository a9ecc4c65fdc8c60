//! The models that can be watched.

use arcwise::constraints::{AllDifferent, NotEqual};
use arcwise::{Atom, IntVar, Model};
use arcwise_sudoku::Puzzle;
use arcwise_sudoku::model::{Grid, Rule};
use arcwise_sudoku::rules::Rules;

use crate::json::{Fault, Result};

const MOST_QUEENS: i64 = 64;

pub struct Problem {
    pub model: Model,
    pub vars: Vec<IntVar>,
    pub givens: Vec<Atom>,
}

impl Problem {
    /// A variable for each row, which is its queen's column.
    pub fn queens(count: i64, is_global: bool) -> Result<Self> {
        if !(1..=MOST_QUEENS).contains(&count) {
            return Err(Fault::input(format!("{count} queens, expected 1 to {MOST_QUEENS}")));
        }
        let mut model = Model::new();
        let vars: Vec<_> = (0..count).map(|_| model.int_var(1..=count)).collect();
        for slope in [0, 1, -1] {
            let lines: Vec<IntVar> = (0..).zip(&vars).map(|(row, &column)| column + slope * row).collect();
            if is_global {
                model.post(AllDifferent::new(lines));
            } else {
                (0..lines.len())
                    .for_each(|a| (0..a).for_each(|b| model.post(NotEqual::new(lines[b], lines[a]))));
            }
        }
        Ok(Self { model, vars, givens: Vec::new() })
    }

    pub fn sudoku(puzzle: &Puzzle, is_global: bool, rules: &Rules) -> Self {
        let (mut model, geometry) = (Model::new(), puzzle.geometry());
        let grid = Grid::new(&mut model, geometry);
        // The pairs also cover lines that are too short to be houses.
        for &cell in geometry.cells() {
            let earlier = geometry.peers(cell).iter().filter(|&&peer| peer < cell);
            earlier.for_each(|&peer| model.post(NotEqual::new(grid.var(peer), grid.var(cell))));
        }
        for house in geometry.houses().iter().filter(|_| is_global) {
            model.post(AllDifferent::new(grid.house_vars(house)));
        }
        for rule in rules.iter().filter(|rule| !rule.assumes_uniqueness()) {
            model.post(Rule::new(&grid, rule.clone()));
        }
        grid.post_variants(&mut model, puzzle);
        Self { model, vars: grid.vars().to_vec(), givens: grid.givens(puzzle).collect() }
    }
}
