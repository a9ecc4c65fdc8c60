//! CSV and TSV with a puzzle in each row.

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::line::{self, Line};
use crate::formats::read::cells::looks_like_puzzle;
use crate::formats::read::fields::from_fields;
use crate::formats::read::names::{self, is_solution};
use crate::formats::read::options::ReadOptions;
use crate::formats::read::record::{Location, ReadError, Records, place};
use crate::formats::read::source::{MAX_RECORD, too_long};
use crate::formats::read::tokens::{Token, is_cell, is_quote, is_space};

const DELIMITERS: [char; 4] = ['\t', ';', ',', '|'];

pub(super) struct Table {
    delimiter: char,
    header: Vec<String>,
    /// The puzzles' column, if the header names it.
    column: Option<usize>,
    /// Whether a row has shown the header to be one, and not a title with a comma in it.
    confirmed: bool,
    fields: Fields,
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
        let fields = Fields {
            parser: ReaderBuilder::new().delimiter(delimiter as u8).build(),
            text: Vec::new(),
            ends: Vec::new(),
            starts: Vec::new(),
            is_open: false,
        };
        Self { delimiter, header: Vec::new(), column: None, confirmed: false, fields }
    }

    /// Whether this line belongs to the table.
    pub(super) fn claims(&self, text: &str, options: &ReadOptions) -> bool {
        if self.fields.is_open {
            return true;
        }
        if !text.contains(self.delimiter) || line::is_comment(text.trim_start()) {
            return false;
        }
        let fits_header = || {
            let named = self.header.iter().filter(|name| !name.is_empty()).count();
            self.column.is_some() && named > 1 && text.split(self.delimiter).count() == self.header.len()
        };
        self.confirmed || fits_header() || matches!(line::classify(text, None, options), Line::Puzzle(_))
    }

    pub(super) fn read_line(
        &mut self,
        text: &str,
        line: u64,
        options: &ReadOptions,
        out: &mut Records,
    ) -> Result<(), ReadError> {
        if !self.fields.is_open && !text.contains(|symbol: char| symbol.is_alphanumeric() || symbol == '.') {
            return Ok(());
        }
        self.confirmed = true;
        if !self.fields.read(text, line) {
            let length = self.fields.text.len() + self.fields.ends.len();
            return if length > MAX_RECORD { Err(too_long(self.fields.starts[0])) } else { Ok(()) };
        }
        let record = match self.puzzle_field() {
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
        // Files that were joined repeat their headers.
        match record.is_err().then(|| Self::from_header(text)).flatten() {
            Some(table)
                if table.column.is_some() && !text.split(self.delimiter).map(bare).any(looks_like_puzzle) =>
            {
                *self = table
            }
            _ => out.push(record),
        }
        Ok(())
    }

    /// The error for an input that ends inside a field.
    pub(super) fn unclosed_quote(self) -> Option<ReadError> {
        let start = self.fields.starts.last().filter(|_| self.fields.is_open)?;
        Some(ReadError::malformed(*start, "a quoted field that is never closed"))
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

/// Without the padding, and the marks that keep a spreadsheet from making a number of it.
fn bare(field: &str) -> &str {
    field.trim_matches(|symbol| is_space(symbol) || is_quote(symbol) || symbol == '=')
}

/// The fields of one row, which may take several lines.
struct Fields {
    parser: csv_core::Reader,
    text: Vec<u8>,
    ends: Vec<usize>,
    starts: Vec<Location>,
    /// Whether the last line ended inside quotes.
    is_open: bool,
}

impl Fields {
    /// Takes a line, and returns whether that completes the row.
    fn read(&mut self, text: &str, line: u64) -> bool {
        if !self.is_open {
            self.text.clear();
            self.ends.clear();
            self.starts.clear();
        }
        let mut length = self.text.len();
        self.text.resize(length + text.len() + 2, 0);
        self.is_open = true;
        let mut column = 1;
        for mut rest in [text.as_bytes(), b"\n"] {
            while let Some(&first) = rest.first() {
                if self.starts.len() == self.ends.len() {
                    self.starts.push(Location { line, column: column + u64::from(first == b'"') });
                }
                let (result, taken, written) = self.parser.read_field(rest, &mut self.text[length..]);
                column += rest[..taken].iter().filter(|&&byte| !(0x80..0xC0).contains(&byte)).count() as u64;
                (rest, length) = (&rest[taken..], length + written);
                if let ReadFieldResult::Field { record_end } = result {
                    self.ends.push(length);
                    self.is_open = !record_end;
                }
            }
        }
        self.text.truncate(length);
        !self.is_open
    }

    fn iter(&self) -> impl Iterator<Item = (&str, Location)> {
        let begins = std::iter::once(&0).chain(&self.ends);
        let field =
            |(&begin, &end): (&usize, &usize)| str::from_utf8(&self.text[begin..end]).unwrap_or_default();
        begins.zip(&self.ends).map(field).zip(self.starts.iter().copied())
    }
}
