use super::Geometry;

/// Why a grid could not be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// The grid is too small or too large.
    #[error("a grid has {min} to {max} rows, not {0}", min = Geometry::MIN_SIZE, max = Geometry::MAX_SIZE)]
    Size(usize),
    /// The text is not a box shape.
    #[error("expected a box's rows and columns, such as 2x3")]
    BoxShape,
    /// The text is not an alphabet, for the reason given.
    #[error("{0}")]
    Alphabet(String),
    /// The alphabet has fewer symbols than the grid has digits.
    #[error("the alphabet has {found} symbols, but the grid needs {expected}")]
    AlphabetLength {
        /// The symbols in the alphabet.
        found: usize,
        /// The digits of the grid.
        expected: usize,
    },
    /// A grid or a house has the wrong number of cells.
    #[error("{found} cells, expected {expected}")]
    CellCount {
        /// The distinct cells given.
        found: usize,
        /// The cells needed.
        expected: usize,
    },
    /// The text names no cell of the grid.
    #[error("{0:?} is no cell of the grid")]
    Cell(String),
    /// The houses cannot be replaced, as variants rest on them.
    #[error("set a puzzle's houses before adding its variants")]
    HasVariants,
    /// A clue is larger than the grid's size.
    #[error("{digit} is too large for a {size}x{size} grid")]
    Digit {
        /// The clue.
        digit: usize,
        /// The grid's size.
        size: usize,
    },
    /// A [`Layout`](super::Layout) makes no grid, for the reason given.
    #[error("{0}")]
    Layout(String),
    /// A player's position has another digit in the place of this clue.
    #[error("the position has another digit in the place of the clue in {0}")]
    ChangedClue(super::Cell),
}
