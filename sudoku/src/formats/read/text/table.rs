//! CSV and TSV with a puzzle in each row.

use super::line::{self, Line};
use super::table_row::Fields;
use crate::formats::read::cells::looks_like_puzzle;
use crate::formats::read::fields::from_fields;
use crate::formats::read::names::{self, is_solution};
use crate::formats::read::options::ReadOptions;
use crate::formats::read::record::{Field, Location, ReadError, Records, place};
use crate::formats::read::source::{MAX_RECORD, too_long};
use crate::formats::read::strings;
use crate::formats::read::tokens::{Token, is_blank, is_cell, is_quote, is_space};

const DELIMITERS: [char; 4] = ['\t', ';', ',', '|'];

pub(super) struct Table {
    delimiter: char,
    header: Vec<String>,
    /// The puzzles' column, if the header names it.
    column: Option<usize>,
    /// Whether a row has shown the header to be one, and not a title with a comma in it.
    confirmed: bool,
    fields: Fields,
    /// The lines of a row that is open, in case its quote proves to be stray.
    lines: String,
}

impl Table {
    /// The table that starts here, if the line names a column of puzzles or of solutions.
    pub(super) fn from_header(text: &str) -> Option<Self> {
        let names_column = |name: &str| names::puzzle_rank(name).is_some() || is_solution(name);
        let splits =
            |&delimiter: &char| text.contains(delimiter) && text.split(delimiter).map(bare).any(names_column);
        let mut table = Self::new(DELIMITERS.into_iter().find(splits)?);
        table.fields.read(text, 0).then_some(())?;
        table.header = table.fields.iter().map(|(name, _)| bare(name).to_owned()).collect();
        table.column = names::puzzle_index(table.header.iter().map(String::as_str));
        Some(table)
    }

    pub(super) fn without_header(row: &str) -> Self {
        let delimiter = DELIMITERS.into_iter().find(|&delimiter| row.contains(delimiter));
        Self::new(delimiter.unwrap_or(','))
    }

    fn new(delimiter: char) -> Self {
        Self {
            delimiter,
            header: Vec::new(),
            column: None,
            confirmed: false,
            fields: Fields::new(delimiter, true),
            lines: String::new(),
        }
    }

    /// Whether this line belongs to the table.
    pub(super) fn claims(&self, text: &str, options: &ReadOptions) -> bool {
        if self.fields.is_open {
            return true;
        }
        let opens_quote = || {
            let starts_field = text.starts_with('"') || text.contains(&format!("{}\"", self.delimiter));
            starts_field && !text.matches('"').count().is_multiple_of(2)
        };
        if line::is_comment(text.trim_start()) {
            return false;
        } else if !text.contains(self.delimiter) {
            return opens_quote();
        }
        let fits_header = || {
            let named = self.header.iter().filter(|name| !name.is_empty()).count();
            self.column.is_some() && named > 1 && text.split(self.delimiter).count() == self.header.len()
        };
        self.confirmed
            || fits_header()
            || opens_quote()
            || matches!(line::classify(text, None, options), Line::Puzzle(_))
    }

    pub(super) fn read_line(
        &mut self,
        text: &str,
        line: u64,
        options: &ReadOptions,
        out: &mut Records,
    ) -> Result<(), ReadError> {
        if !self.fields.is_open && !has_content(text) && text.matches('"').count().is_multiple_of(2) {
            return Ok(());
        }
        self.confirmed = true;
        let is_complete = self.fields.read(text, line);
        if is_complete && self.lines.is_empty() {
            self.emit(text, options, out);
        } else if self.has_swallowed_a_row() {
            let is_first = self.lines.is_empty();
            self.lines += if is_first { text } else { "" };
            self.read_singly(options, out);
            if !is_first {
                return self.read_line(text, line, options, out);
            }
        } else if is_complete {
            self.lines.clear();
            self.emit(text, options, out);
        } else {
            self.lines.extend([text, "\n"]);
            if self.lines.len() > MAX_RECORD {
                return Err(too_long(self.fields.starts[0]));
            }
        }
        Ok(())
    }

    pub(super) fn is_in_row(&self) -> bool {
        self.fields.is_open
    }

    /// Whether a field of several lines has taken in a column's puzzle, or has joined two rows.
    fn has_swallowed_a_row(&self) -> bool {
        let is_puzzle = |piece: &str| {
            looks_like_puzzle(bare(piece)) || strings::find(Token::whole(bare(piece))).is_some()
        };
        let holds_row =
            |part: &&str| part.contains(self.delimiter) && part.split(self.delimiter).any(is_puzzle);
        let puzzles = || self.fields.iter().filter(|(field, _)| is_puzzle(field) && field.contains(is_blank));
        self.fields.spanning_parts().iter().any(holds_row)
            || !self.fields.is_open && self.fields.starts.len() > self.header.len() && puzzles().count() > 1
    }

    /// Reads each line of the open row as a row of its own.
    fn read_singly(&mut self, options: &ReadOptions, out: &mut Records) {
        let (lines, first) = (std::mem::take(&mut self.lines), self.fields.starts[0].line);
        for (line, text) in (first..).zip(lines.lines()).filter(|(_, text)| has_content(text)) {
            self.fields.reset();
            let is_stray = !self.fields.read(text, line);
            if is_stray {
                self.fields = Fields::new(self.delimiter, false);
                self.fields.read(text, line);
            }
            let before = out.len();
            self.emit(text, options, out);
            if is_stray {
                self.fields = Fields::new(self.delimiter, true);
                let warning = "a quote in this row is not closed, so it is taken for text";
                out[before..]
                    .iter_mut()
                    .flatten()
                    .for_each(|record| _ = record.warning.get_or_insert(warning.into()));
            }
        }
        self.fields.reset();
    }

    /// Reads the row whose fields are complete, and whose last line is `text`.
    fn emit(&mut self, text: &str, options: &ReadOptions, out: &mut Records) {
        let mut record = match self.puzzle_field() {
            Some((field, start)) => {
                let puzzle = Token::whole(field).part(bare(field));
                let names = self.header.iter().map(String::as_str).chain(std::iter::repeat(""));
                let fields = names.zip(self.fields.iter().map(|(field, _)| bare(field)));
                place(from_fields(puzzle, fields, options), puzzle.offset, |offset| {
                    start.after(&field.as_bytes()[..offset])
                })
            }
            None => {
                let column = self
                    .column
                    .map_or_else(|| "this row".into(), |i| format!("the column `{}`", self.header[i]));
                Err(ReadError::malformed(self.fields.starts[0], format!("no puzzle in {column}")))
            }
        };
        if let (Ok(record), true) = (&mut record, options.keeps_columns) {
            let own = self.puzzle_field().map(|(_, start)| start);
            let name = |column: usize| {
                self.header.get(column).cloned().unwrap_or_else(|| format!("column {}", column + 1))
            };
            let others = self.fields.iter().enumerate().filter(|&(_, (_, start))| Some(start) != own);
            record.keep(others.map(|(column, (text, _))| Field::new(name(column), text)));
        }
        // Files that were joined repeat their headers.
        match record.is_err().then(|| Self::from_header(text)).flatten() {
            Some(table)
                if table.column.is_some() && !text.split(self.delimiter).map(bare).any(looks_like_puzzle) =>
            {
                *self = table
            }
            _ => out.push(record),
        }
    }

    /// Ends the input, which may be inside a field.
    pub(super) fn finish(mut self, options: &ReadOptions, out: &mut Records) {
        match self.fields.starts.last().filter(|_| self.fields.is_open) {
            Some(_) if self.puzzle_field().is_some() => self.read_singly(options, out),
            Some(&start) => out.push(Err(ReadError::malformed(start, "a quoted field that is never closed"))),
            None => {}
        }
    }

    fn puzzle_field(&self) -> Option<(&str, Location)> {
        match self.column {
            Some(column) => self
                .fields
                .iter()
                .nth(column)
                .filter(|(field, _)| field.len() >= 16 || field.contains(is_cell)),
            None => {
                let is_answer = |column: usize| self.header.get(column).is_some_and(|name| is_solution(name));
                let others = self.fields.iter().enumerate().filter(|&(column, _)| !is_answer(column));
                others
                    .map(|(_, field)| field)
                    .find(|(field, _)| looks_like_puzzle(&bare(field).replace(is_space, "")))
            }
        }
    }
}

fn has_content(text: &str) -> bool {
    text.contains(|symbol: char| symbol.is_alphanumeric() || symbol == '.')
}

/// Without the padding, and the marks that keep a spreadsheet from making a number of it.
fn bare(field: &str) -> &str {
    field.trim_matches(|symbol| is_space(symbol) || is_quote(symbol) || symbol == '=')
}
