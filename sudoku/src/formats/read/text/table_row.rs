//! The fields of a table's row, which may take several lines, each with its place.

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::formats::read::record::Location;

pub(super) struct Fields {
    parser: csv_core::Reader,
    text: Vec<u8>,
    ends: Vec<usize>,
    pub(super) starts: Vec<Location>,
    /// Whether the last line ended inside quotes.
    pub(super) is_open: bool,
    /// Where the text of the last line starts.
    line_start: usize,
}

impl Fields {
    /// Without `quoting`, a quote is a character like any other.
    pub(super) fn new(delimiter: char, quoting: bool) -> Self {
        let parser = ReaderBuilder::new().delimiter(delimiter as u8).quoting(quoting).build();
        Self { parser, text: Vec::new(), ends: Vec::new(), starts: Vec::new(), is_open: false, line_start: 0 }
    }

    /// Forgets a row that is open.
    pub(super) fn reset(&mut self) {
        self.parser.reset();
        self.is_open = false;
    }

    /// The parts of the last line that lie in fields of several lines: at its start, and at its end.
    pub(super) fn spanning_parts(&self) -> [&str; 2] {
        let (start, all) = (self.line_start, self.text.len());
        let first_end = self.ends.get(self.ends.partition_point(|&end| end < start)).map_or(all, |&end| end);
        let last_start = if self.is_open { self.ends.last().map_or(0, |&end| end).max(start) } else { all };
        [start..if start > 0 { first_end } else { 0 }, last_start..all]
            .map(|part| str::from_utf8(&self.text[part]).unwrap_or_default())
    }

    /// Takes a line, and returns whether that completes the row.
    pub(super) fn read(&mut self, text: &str, line: u64) -> bool {
        if !self.is_open {
            self.text.clear();
            self.ends.clear();
            self.starts.clear();
        }
        let mut length = self.text.len();
        self.line_start = length;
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

    pub(super) fn iter(&self) -> impl Iterator<Item = (&str, Location)> {
        let begins = std::iter::once(&0).chain(&self.ends);
        let field =
            |(&begin, &end): (&usize, &usize)| str::from_utf8(&self.text[begin..end]).unwrap_or_default();
        begins.zip(&self.ends).map(field).zip(self.starts.iter().copied())
    }
}
