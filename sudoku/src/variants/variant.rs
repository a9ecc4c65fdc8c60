use std::any::Any;
use std::fmt::{Debug, Display};

use super::{Parts, Sketch};
use crate::grid::{Geometry, GridError, Puzzle, Solution};

/// One further rule of a puzzle, such as a cage. Add it with [`Puzzle::with_variant`], and solving,
/// counting, hints and pictures all follow it.
///
/// Where a method is shown the puzzle, it may read the houses and the other variants, but not the
/// clues: one model serves all puzzles that differ only in those.
pub trait Variant: Any + Debug + Send + Sync {
    /// Its name in hints and messages, such as `killer-cage`.
    fn name(&self) -> &'static str;

    /// The rule, stated plainly: whether a filled grid obeys it.
    fn holds(&self, puzzle: &Puzzle, solution: &Solution) -> bool;

    /// The same rule as constraints of the engine, apart from any houses that [`fit`](Self::fit) adds.
    fn post(&self, parts: &mut Parts<'_>);

    /// Checks that it suits this grid, and returns the grid with any houses that it adds.
    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        Ok(geometry.clone())
    }

    /// Shows it to a player. By default its name is written under the grid.
    fn draw(&self, sketch: &mut Sketch) {
        sketch.note(self.name());
    }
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
