//! Writers. The reader gets the same puzzle back from each, given the same box shape and alphabet.

mod grid;
mod line;
mod variants;

use super::terms::{self, Reach};
use crate::grid::{BoxShape, Geometry, Puzzle};
use crate::named::named_enum;

named_enum! {
    /// A way of writing puzzles. Every one ends each puzzle with a line feed, and is ASCII but for notes.
    ///
    /// ```
    /// use arcwise_sudoku::{Format, Puzzle};
    ///
    /// let puzzle: Puzzle = "1200001220000001".parse()?;
    /// assert_eq!(Format::Json.text(&puzzle)?, "{\"puzzle\":\"12....122......1\"}\n");
    ///
    /// let mut file = Vec::from(Format::Csv.header());
    /// Format::Csv.write(&puzzle, &mut file)?;
    /// assert_eq!(file, b"puzzle\n12....122......1\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[derive(Default)]
    pub enum Format {
        /// One line with `.` for a blank, or a string of candidates if there are pencil marks.
        #[default]
        Line = "line",
        /// A drawn grid.
        Grid = "grid",
        /// That line as a row of a table, under the [header](Self::header) `puzzle`.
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

impl Puzzle {
    /// The puzzle on one line that reads back as all of it. That is [`Format::Line`], or a
    /// [link](Self::fpuzzles_link) where cells alone would lose notes or unusual boxes.
    ///
    /// # Errors
    ///
    /// If it has a variant that cannot be written.
    pub fn line(&self) -> Result<String, WriteError> {
        let link =
            (self.has_notes() || self.has_unusual_boxes()).then(|| self.fpuzzles_link().ok()).flatten();
        link.map_or_else(|| Format::Line.text(self).map(|line| line.trim_end().into()), Ok)
    }

    /// Whether its cells alone would be read with other boxes.
    pub(crate) fn has_unusual_boxes(&self) -> bool {
        let geometry = self.geometry();
        let is_square = [geometry.rows(), geometry.columns()] == [geometry.size(); 2];
        !geometry.is_classic()
            && is_square
            && *geometry.numbers().start() == 1
            && geometry.houses().len() == geometry.size() * (2 + usize::from(geometry.box_shape().is_some()))
            && !self.has_variants()
            && crate::Geometry::new(geometry.size()).as_ref() != Ok(geometry)
    }

    /// A link that opens the puzzle in f-puzzles, with its boxes, variants and [notes](Self::has_notes).
    /// A [`Reader`](crate::Reader) reads it too.
    ///
    /// # Errors
    ///
    /// If it has a variant or a grid that f-puzzles lacks, or a cell without candidates.
    pub fn fpuzzles_link(&self) -> Result<String, WriteError> {
        variants::link(self).map_err(|what| WriteError { what })
    }

    /// As [`fpuzzles_link`](Self::fpuzzles_link), for SudokuPad.
    ///
    /// # Errors
    ///
    /// As for `fpuzzles_link`.
    pub fn sudokupad_link(&self) -> Result<String, WriteError> {
        variants::sudokupad_link(self).map_err(|what| WriteError { what })
    }

    /// The puzzle as the Interactive Sudoku Solver writes it: `.Shape~6x6.Cage~7~R1C1~R1C2`. A rule that it
    /// has no name for is stated in its general terms. Notes and symbols are left out.
    ///
    /// # Errors
    ///
    /// If it has a variant of your own, more than 16 digits, overlapping grids, or a cell without candidates.
    pub fn iss_text(&self) -> Result<String, WriteError> {
        terms::text(self, Reach::Iss).map_err(|what| WriteError { what })
    }

    /// A link that opens the [same](Self::iss_text) in the Interactive Sudoku Solver.
    ///
    /// # Errors
    ///
    /// As for [`iss_text`](Self::iss_text).
    pub fn iss_link(&self) -> Result<String, WriteError> {
        terms::link(self).map_err(|what| WriteError { what })
    }
}

impl Format {
    /// What comes before a file's first puzzle. It is empty but for [`Csv`](Self::Csv).
    pub const fn header(self) -> &'static str {
        if matches!(self, Self::Csv) { "puzzle\n" } else { "" }
    }

    /// The puzzle with all its variants and added houses.
    ///
    /// Where it has any, a line is a killer string, a jigsaw string or an f-puzzles link, and JSON is
    /// that of f-puzzles. So is the JSON of a puzzle with [notes](Puzzle::has_notes) or unusual boxes.
    /// What f-puzzles cannot hold is written as [terms](crate::variants::Form).
    ///
    /// # Errors
    ///
    /// A grid holds no variant, and no format holds one that does not [save](crate::variants::Variant::save) itself.
    pub fn text(self, puzzle: &Puzzle) -> Result<String, WriteError> {
        let mut bytes = Vec::new();
        self.write(puzzle, &mut bytes)?;
        Ok(String::from_utf8(bytes).expect("every format is UTF-8"))
    }

    /// Appends the [`text`](Self::text) to `out`, which saves an allocation for each puzzle.
    ///
    /// # Errors
    ///
    /// As for `text`. Nothing is then appended.
    pub fn write(self, puzzle: &Puzzle, out: &mut Vec<u8>) -> Result<(), WriteError> {
        let geometry = puzzle.geometry();
        let is_samurai =
            || geometry.has_gaps() && *geometry == Geometry::samurai() && !puzzle.has_pencil_marks();
        let is_plain = !puzzle.has_variants() && (geometry.is_plain() || is_samurai());
        let has_more =
            || puzzle.has_notes() || geometry.box_shape() != BoxShape::for_size(geometry.size()).ok();
        if is_plain && !(self == Self::Json && has_more()) {
            self.write_without_variants(puzzle, out);
            return Ok(());
        }
        let text = match self {
            Self::Line | Self::Csv => variants::line(puzzle),
            Self::Json => variants::json(puzzle),
            Self::Grid => Err("a variant's rules"),
        }
        .map_err(|what| WriteError { what })?;
        out.extend(text.bytes().chain(*b"\n"));
        Ok(())
    }

    /// Appends only the clues and pencil marks of `puzzle`, which every format can hold.
    #[inline]
    pub fn write_without_variants(self, puzzle: &Puzzle, out: &mut Vec<u8>) {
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
