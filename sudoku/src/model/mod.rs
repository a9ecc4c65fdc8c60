//! A grid as a model for the [`arcwise`] engine, to which any other constraint can be added.
//!
//! ```
//! use arcwise::{Model, Search, Solver};
//! use arcwise_sudoku::Puzzle;
//! use arcwise_sudoku::model::{Grid, MostEffect};
//! use arcwise_sudoku::rules::Rules;
//!
//! let puzzle: Puzzle = "1.3.3...........".parse()?;
//! let mut model = Model::new();
//! let grid = Grid::new(&mut model, puzzle.geometry());
//! grid.post_rules(&mut model, &Rules::default());
//!
//! // One solver serves every puzzle of this geometry.
//! let mut solver = Solver::new(&model, &Search::new().branch(MostEffect::new(&grid)))?;
//! solver.assume(grid.givens(&puzzle))?;
//! let found = solver.solve()?.expect("it has solutions");
//! assert!(grid.solution(&puzzle, &found).is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cell_sets;
mod grid;
mod houses;
mod most_effect;
mod rule;

pub use grid::Grid;
pub use houses::Houses;
pub use most_effect::MostEffect;
pub use rule::Rule;
