//! What the reading of one line has found.

use super::lists::Item;
use crate::formats::read::options::ReadOptions;
use crate::formats::read::record::{Location, Records};
use crate::formats::read::tokens::Token;

pub(super) struct Pass<'a> {
    pub(super) options: &'a ReadOptions,
    pub(super) out: &'a mut Records,
    /// The last offset that was placed, from which the next is counted.
    cursor: (usize, Location),
    /// Whether a row or a grid was finished.
    pub(super) has_progress: bool,
    pub(super) loose_rows: Vec<Vec<Item>>,
}

impl<'a> Pass<'a> {
    pub(super) fn new(line: u64, options: &'a ReadOptions, out: &'a mut Records) -> Self {
        Self {
            options,
            out,
            cursor: (0, Location::line_start(line)),
            has_progress: false,
            loose_rows: Vec::new(),
        }
    }

    pub(super) fn locate(&mut self, line: &str, offset: usize) -> Location {
        self.cursor = (offset, self.cursor.1.after(&line.as_bytes()[self.cursor.0..offset]));
        self.cursor.1
    }

    pub(super) fn item(&mut self, line: &str, offset: usize, text: &str) -> Item {
        Item { text: text.chars().take(24).collect(), offset, location: self.locate(line, offset) }
    }

    pub(super) fn row(&mut self, line: &str, cells: &[Token<'_>]) -> Vec<Item> {
        cells.iter().map(|cell| self.item(line, cell.offset, cell.text)).collect()
    }
}
