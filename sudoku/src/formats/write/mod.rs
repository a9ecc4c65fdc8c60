//! Writers. The reader gets the same puzzle back from each, given the same box shape and alphabet.

mod grid;
mod line;

use crate::grid::Puzzle;
use crate::named::named_enum;

named_enum! {
    /// A way of writing puzzles. Every one is ASCII and ends each puzzle with a line feed.
    ///
    /// ```
    /// use arcwise_sudoku::{Format, Puzzle};
    ///
    /// let puzzle: Puzzle = "1200001220000001".parse()?;
    /// let mut text = Vec::new();
    /// Format::Json.write(&puzzle, &mut text);
    /// assert_eq!(text, b"{\"puzzle\":\"12....122......1\"}\n");
    /// # Ok::<(), arcwise_sudoku::ReadError>(())
    /// ```
    pub enum Format {
        /// One line with `.` for a blank, or a string of candidates if there are pencil marks.
        #[default]
        Line = "line",
        /// A drawn grid.
        Grid = "grid",
        /// That line as a row of a table whose column is called `puzzle`.
        Csv = "csv",
        /// That line in an object of JSON Lines, under `puzzle`.
        Json = "json",
    }
}

impl Format {
    /// Appends `puzzle` to `out`.
    #[inline]
    pub fn write(self, puzzle: &Puzzle, out: &mut Vec<u8>) {
        match self {
            // No alphabet has a symbol that CSV or JSON would have to quote.
            Self::Line | Self::Csv => line::write(puzzle, out),
            Self::Grid => grid::write(puzzle, out),
            Self::Json => {
                out.extend_from_slice(b"{\"puzzle\":\"");
                line::write(puzzle, out);
                out.extend_from_slice(b"\"}");
            }
        }
        out.push(b'\n');
    }
}
