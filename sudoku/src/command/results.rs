//! The results of `solve`, `count`, `rate` and `candidates`: bare, or in a row beside their puzzle.

use std::fmt::Display;
use std::io::Write;

use arcwise_sudoku::{Format, Puzzle};

use crate::command::stream::{Batch, Frame};

/// The status of an answer that needs no remark.
pub const OK: &str = "ok";
pub const MULTIPLE: &str = "multiple solutions";
pub const LOWER_BOUND: &str = "lower bound";

/// A value in a row. None holds a character that CSV or JSON would have to escape.
#[derive(Clone, Copy)]
pub enum Field<'a> {
    Grid(&'a Puzzle),
    Word(&'a str),
    Number(&'a dyn Display),
}

#[derive(Clone, Copy)]
pub struct Printer {
    chosen: Option<Format>,
    format: Format,
    /// Those between `puzzle` and `status`.
    columns: &'static [&'static str],
}

impl Printer {
    pub fn new(chosen: Option<Format>, columns: &'static [&'static str]) -> Self {
        Self { chosen, format: chosen.unwrap_or(Format::Line), columns }
    }

    /// Where no format was chosen, it draws a lone puzzle on a terminal.
    pub fn for_batch(self, batch: &Batch<'_, '_>) -> Self {
        Self { format: self.chosen.unwrap_or_else(|| batch.default_format()), ..self }
    }

    pub fn frame(self) -> Frame {
        let mut frame = Frame { rows: Some(self.format), ..Frame::default() };
        let mut invalid = Vec::new();
        match self.format {
            Format::Csv => {
                frame.header = format!("puzzle,{},status\n", self.columns.join(","));
                // The word in the puzzle's place keeps the row when the table is read back.
                self.write_row(Some(Field::Word("invalid")), &[], "invalid", &mut invalid);
            }
            _ => self.write_none(None, "invalid", &mut invalid),
        }
        invalid.pop();
        Frame { invalid: String::from_utf8_lossy(&invalid).into(), ..frame }
    }

    #[inline]
    pub fn has_rows(self) -> bool {
        matches!(self.format, Format::Csv | Format::Json)
    }

    /// Prints a row, with a field for each column.
    pub fn row(self, puzzle: &Puzzle, fields: &[Field<'_>], status: &str, out: &mut Vec<u8>) {
        self.write_row(Some(Field::Grid(puzzle)), fields, status, out);
    }

    /// Prints an answer that is a grid.
    #[inline]
    pub fn grid(self, puzzle: &Puzzle, answer: &Puzzle, status: &str, out: &mut Vec<u8>) {
        if self.has_rows() {
            return self.row(puzzle, &[Field::Grid(answer)], status, out);
        }
        self.format.write_without_variants(answer, out);
        self.space(out);
    }

    /// Prints why there is no answer, unless the run was stopped and there is no word for it.
    pub fn none(self, puzzle: &Puzzle, word: Option<&str>, out: &mut Vec<u8>) {
        word.into_iter().for_each(|word| self.write_none(Some(puzzle), word, out));
    }

    fn write_none(self, puzzle: Option<&Puzzle>, word: &str, out: &mut Vec<u8>) {
        if self.has_rows() {
            return self.write_row(puzzle.map(Field::Grid), &[], word, out);
        }
        out.extend(word.bytes().chain(*b"\n"));
        self.space(out);
    }

    /// An empty line keeps grids apart.
    #[inline]
    fn space(self, out: &mut Vec<u8>) {
        if self.chosen == Some(Format::Grid) {
            out.push(b'\n');
        }
    }

    fn write_row(self, puzzle: Option<Field<'_>>, fields: &[Field<'_>], status: &str, out: &mut Vec<u8>) {
        let is_json = self.format == Format::Json;
        let middle = self.columns.iter().enumerate().map(|(index, &name)| (name, fields.get(index).copied()));
        let row =
            [("puzzle", puzzle)].into_iter().chain(middle).chain([("status", Some(Field::Word(status)))]);
        for (index, (name, field)) in row.enumerate() {
            out.extend_from_slice(if index > 0 {
                b","
            } else if is_json {
                b"{"
            } else {
                b""
            });
            if is_json {
                ["\"", name, "\":"].iter().for_each(|part| out.extend_from_slice(part.as_bytes()));
            }
            let quote = (is_json && matches!(field, Some(Field::Grid(_) | Field::Word(_)))).then_some(b'"');
            out.extend(quote);
            match field {
                Some(Field::Grid(grid)) => write_cells(grid, out),
                Some(Field::Word(word)) => out.extend_from_slice(word.as_bytes()),
                Some(Field::Number(number)) => write!(out, "{number}").expect("a vector takes any write"),
                None if is_json => out.extend_from_slice(b"null"),
                None => {}
            }
            out.extend(quote);
        }
        out.extend_from_slice(if is_json { b"}\n" } else { b"\n" });
    }
}

/// Appends a grid as the value of a field: its clues and pencil marks on one line.
pub fn write_cells(grid: &Puzzle, out: &mut Vec<u8>) {
    Format::Line.write_without_variants(grid, out);
    out.pop();
}
