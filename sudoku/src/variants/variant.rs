use std::any::Any;
use std::fmt::{Debug, Display};

use super::{Form, Parts, Sketch};
use crate::grid::{Geometry, GridError, Puzzle, Solution};

/// One further rule of a puzzle, such as a cage. Add it with [`Puzzle::with_variant`], and solving,
/// counting, hints and pictures all follow it. It must be `PartialEq` too, so that puzzles can be compared.
///
/// Where a method is shown the puzzle, it may read the houses and the other variants, but not the
/// clues: one model serves all puzzles that differ only in those.
///
/// ```
/// use arcwise_sudoku::variants::{Parts, Sketch, Variant};
/// use arcwise_sudoku::{Cell, Count, Geometry, Puzzle, Solution, Solver};
///
/// /// A sign between two cells of a row.
/// #[derive(Debug, PartialEq)]
/// struct Greater(Cell, Cell);
///
/// impl Variant for Greater {
///     fn name(&self) -> &'static str {
///         "greater-than"
///     }
///
///     fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
///         solution.digit(self.0) > solution.digit(self.1)
///     }
///
///     fn post(&self, parts: &mut Parts) {
///         let Self(left, right) = *self;
///         parts.pair([left, right], format_args!("{left} is greater than {right}"), |a, b| a > b);
///     }
///
///     fn draw(&self, sketch: &mut Sketch) {
///         sketch.text(Sketch::center(&[self.0, self.1]), 0.4, ">");
///     }
/// }
///
/// let grid = Geometry::new(4)?;
/// let sign = Greater(grid.cells()[0], grid.cells()[1]);
/// let puzzle = Puzzle::new(grid).with_variant(sign)?;
/// // Half of the 288 grids.
/// assert_eq!(Solver::new().count(&puzzle, None)?, Count::Exactly(144));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Variant: Any + Debug + Send + Sync {
    /// Its name in hints and messages, such as `killer-cage`.
    fn name(&self) -> &'static str;

    /// The rule, stated plainly: whether a filled grid obeys it.
    fn holds(&self, puzzle: &Puzzle, solution: &Solution) -> bool;

    /// The same rule as constraints of the engine, apart from any houses that [`fit`](Self::fit) adds.
    fn post(&self, parts: &mut Parts<'_>);

    /// Checks that it suits this grid, and returns the grid with any houses that it adds.
    ///
    /// # Errors
    ///
    /// If it does not suit the grid. By default it suits any.
    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        Ok(geometry.clone())
    }

    /// Shows it to a player. By default its name is written under the grid.
    fn draw(&self, sketch: &mut Sketch) {
        sketch.note(self.name());
    }

    /// Writes it down, for a [reader](crate::ReadOptions::term) to make it again. By default it writes
    /// nothing, and a puzzle that has it cannot be saved.
    fn save(&self, _form: &mut Form<'_>) {}
}

/// Why a [`Variant`] does not suit a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct VariantError(String);

impl VariantError {
    /// An error with this message.
    pub fn new(message: impl Display) -> Self {
        Self(message.to_string())
    }
}

impl From<GridError> for VariantError {
    fn from(error: GridError) -> Self {
        Self::new(error)
    }
}
