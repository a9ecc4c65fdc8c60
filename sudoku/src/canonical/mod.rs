//! The least of the puzzles that differ only by a symmetry of the grid and by the names of their digits.

mod full;
mod sparse;

use crate::grid::{Alphabet, Geometry, Puzzle, Values};

type Rows = [[u8; 9]; 9];
/// Four bits for each cell of a row, so that rows compare as numbers.
type Keys = [u64; 9];

/// Why a puzzle has no canonical form.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CanonicalError {
    /// It has this variant, which a symmetry of the grid would change.
    #[error("a canonical form is for classic puzzles, and this one has the variant {0}")]
    Variant(&'static str),
    /// It has these rows and columns, or other houses than the classic ones.
    #[error("a canonical form is for 9x9 grids with 3x3 boxes, and this {0}x{1} grid is none")]
    Grid(usize, usize),
    /// It has pencil marks.
    #[error("a canonical form is for clues alone, and this puzzle has pencil marks")]
    PencilMarks,
    /// Two of its clues clash, as the text says.
    #[error("a canonical form is for clues that do not clash, and here are {0}")]
    Clash(String),
}

impl Puzzle {
    /// The least equivalent puzzle, read as a line with a blank before 1 ("minlex"). Equivalent are those that
    /// differ by transposing, by the order of bands, of stacks and of the lines in each, and by relabelling.
    ///
    /// ```
    /// use arcwise_sudoku::Puzzle;
    ///
    /// let puzzle: Puzzle = format!("5...7{}", ".".repeat(76)).parse()?;
    /// assert_eq!(puzzle.canonical()?.to_string(), format!("{}1..2", ".".repeat(77)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless it is a classic 9×9 puzzle or full grid, with no pencil marks and no clash.
    pub fn canonical(&self) -> Result<Self, CanonicalError> {
        let geometry = self.geometry();
        if let Some(variant) = self.variants().next() {
            return Err(CanonicalError::Variant(variant.name()));
        } else if !geometry.is_classic() {
            return Err(CanonicalError::Grid(geometry.rows(), geometry.columns()));
        } else if self.has_pencil_marks() {
            return Err(CanonicalError::PencilMarks);
        } else if let Some(clash) = self.clash() {
            return Err(CanonicalError::Clash(clash.to_string()));
        }
        let turned = |across: usize, down: usize| -> Rows {
            std::array::from_fn(|row| {
                std::array::from_fn(|column| self.values()[row * down + column * across])
            })
        };
        let sides = [turned(1, 9), turned(9, 1)];
        let keys = if self.values().contains(&0) { sparse::least(&sides) } else { full::least(&sides) };
        let values: Values =
            keys.iter().flat_map(|key| (0..9).rev().map(move |at| (key >> (4 * at) & 15) as u8)).collect();
        Ok(Self::from_parts(Alphabet::FROM_ONE, Geometry::classic(), values))
    }
}
