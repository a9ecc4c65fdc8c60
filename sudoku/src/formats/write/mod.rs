//! Writers. The reader gets the same puzzle back from each, given the same box shape and alphabet.

mod fpuzzles;
mod grid;
mod line;
mod variants;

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

/// A format cannot hold one of a puzzle's rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this format cannot hold {what}")]
pub struct WriteError {
    what: &'static str,
}

impl Format {
    /// Appends `puzzle` with all its variants and added houses, or else nothing.
    ///
    /// Where it has any, a line is a killer string, a jigsaw string or an f-puzzles link, and JSON is
    /// that of f-puzzles. A grid cannot hold them, nor any format a variant of your own.
    pub fn write_with_rules(self, puzzle: &Puzzle, out: &mut Vec<u8>) -> Result<(), WriteError> {
        let geometry = puzzle.geometry();
        let usual_houses = geometry.size() * if geometry.box_shape().is_some() { 3 } else { 2 };
        if !puzzle.has_variants() && geometry.houses().len() == usual_houses {
            self.write(puzzle, out);
            return Ok(());
        }
        let text = match self {
            Self::Line | Self::Csv => variants::line(puzzle)?,
            Self::Json => fpuzzles::json(puzzle)?,
            Self::Grid => return Err(WriteError { what: "a variant's rules" }),
        };
        out.extend(text.bytes().chain(*b"\n"));
        Ok(())
    }

    /// Appends the clues and marks of `puzzle` to `out`, without its variants.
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
