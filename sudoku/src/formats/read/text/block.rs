//! Gathers rows into grids, so that a damaged grid is one error and spares its neighbours.

use std::ops::Range;

use super::borders;
use super::row::Row;
use super::rows::{align, clashes, gaps, is_doubtful, is_settled, read};
use crate::formats::read::cells::wrong_count;
use crate::formats::read::options::{COMMON_SIZES, InputFormat, ReadOptions};
use crate::formats::read::record::{Location, ReadError, Record, Records};
use crate::formats::read::tokens::counted;
use crate::grid::Geometry;

/// Room for the largest grid with a rule after each row.
const MAX_LINES: usize = 2 * Geometry::MAX_SIZE + 2;

#[derive(Default)]
pub(super) struct Block {
    /// The rows so far, with the lines that may be rows of blanks or decoration.
    lines: Vec<Row>,

    /// Whether the rows make a grid, but the next line may show that they are parts of two.
    held: bool,
    shift: Shift,
    /// The row that a likely shift took away.
    dropped: Option<Row>,
    /// Where the last grid ended.
    last_line: Option<u64>,
    /// Whether grids have been seen to follow each other with nothing between.
    abutting: bool,
    /// The heaviest border since the last row.
    rule: u8,
}

/// Whether a blank row above the grid was dropped as a separator.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Shift {
    #[default]
    None,
    /// The other reading has a clash.
    Evident,
    /// Otherwise a row would follow the grid directly.
    Likely,
    Guessed,
}

impl Block {
    pub(super) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// The width that most rows have.
    pub(super) fn size(&self) -> Option<usize> {
        self.columns().map(|columns| columns.len())
    }

    /// Whether the rows are this wide and cannot be small puzzles.
    pub(super) fn is_big_grid(&self, width: usize) -> bool {
        self.size() == Some(width) && !self.solid().all(Row::may_be_puzzle)
    }

    /// Takes out the only line, if it is a number.
    pub(super) fn take_number(&mut self) -> Option<(u64, Location)> {
        let [row] = &self.lines[..] else { return None };
        let number = (row.number()?, Location::line_start(row.line));
        self.lines.clear();
        Some(number)
    }

    /// Takes back this line and those after it, which have proved to be no rows.
    pub(super) fn forget_from(&mut self, line: u64) {
        self.lines.retain(|row| row.line < line);
    }

    /// Adds a row, and returns whether that completed a grid.
    pub(super) fn push(
        &mut self,
        row: Row,
        line_size: Option<usize>,
        options: &ReadOptions,
        out: &mut Records,
    ) -> bool {
        let row = row.below(std::mem::take(&mut self.rule));
        // Dashes are a border, unless a grid has them as blanks.
        if let Some(filler) = row.filler.filter(|&filler| !filler.is_empty() && !self.has_blank(filler)) {
            self.rule = row.rule_above.max(borders::between_rows(filler));
        }
        if self.held {
            self.settle(&row, line_size, options, out);
        }
        // A number above a grid is its title. If it is a row cut short, a row will be missed.
        if matches!(&self.lines[..], [first] if first.width() < Geometry::MIN_SIZE)
            && row.width() >= Geometry::MIN_SIZE
        {
            self.take_number();
        }
        self.lines.push(row);
        align(&mut self.lines);
        let size = self.size().filter(|&size| self.lines.len() >= size && options.allows(size));
        while size.is_some_and(|size| self.rows().len() > size) && self.lines[0].filler.is_some() {
            self.lines.remove(0);
        }
        let is_complete = size.is_some_and(|size| self.rows().len() >= size);
        if is_complete && !self.are_puzzles(options) {
            let rows = self.rows();
            let grid = self.grid(&rows, options);
            if self.dropped.is_none() && is_settled(&rows, &grid) {
                self.emit(grid, out);
            } else {
                self.held = true;
            }
        } else if is_complete || self.lines.len() >= MAX_LINES {
            self.close(line_size, options, out);
        }
        is_complete
    }

    fn emit(&mut self, mut grid: Result<Record, ReadError>, out: &mut Records) {
        let (first, last) = (&self.lines[0], &self.lines[self.lines.len() - 1]);
        self.abutting |=
            first.filler.is_none() && self.shift == Shift::None && self.last_line == Some(first.line - 1);
        self.last_line = Some(last.line);
        if let (Ok(record), Shift::Guessed) = (&mut grid, self.shift) {
            record.warning = Some(
                "an empty row above this grid could be its first; an empty line between grids settles it"
                    .into(),
            );
        }
        out.push(grid);
        self.clear();
    }

    fn clear(&mut self) {
        self.lines.clear();
        (self.held, self.shift, self.dropped) = (false, Shift::None, None);
    }

    /// Notes an empty line or a border, which may lie between grids or within one.
    pub(super) fn gap(&mut self, text: &str, options: &ReadOptions, out: &mut Records) {
        self.rule = self.rule.max(borders::between_rows(text));
        if self.held
            || self.solid().next().is_none() && self.lines.iter().all(|line| !options.allows(line.width()))
        {
            self.close(None, options, out);
        }
    }

    /// Ends the block. `line_size` is that of the one-line puzzles around it.
    pub(super) fn close(&mut self, line_size: Option<usize>, options: &ReadOptions, out: &mut Records) {
        let rows = self.rows();
        let size = self.size().unwrap_or(0);
        let alike = rows.iter().filter(|row| row.width() >= size && row.width() <= size + 1).count();
        if self.are_puzzles(options) {
            out.extend(self.solid().map(|row| read(&[row], 0..row.width(), options)));
        } else if self.held {
            return self.emit(self.grid(&rows, options), out);
        } else if alike < 2 || line_size.is_some() && !options.allows(size) {
            out.extend(self.solid().map(|row| {
                let message = match line_size {
                    None if row.width() >= 9 && COMMON_SIZES.contains(&row.width()) => {
                        format!("1 row of {0} cells, expected {0} rows", row.width())
                    }
                    _ => wrong_count(
                        row.width(),
                        line_size.unwrap_or_else(|| options.likely_size(row.width())),
                    ),
                };
                Err(ReadError::malformed(Location::line_start(row.line), message))
            }));
        } else {
            let found = counted(rows.len(), "row");
            let message = match options.box_shape {
                _ if options.allows(size) => format!("{found} of {size} cells, expected {size} rows"),
                Some(shape) => {
                    format!("{found} of {size} cells, expected {0} of {0} for {shape} boxes", shape.size())
                }
                None => format!("{found} of {size} cells make no grid with boxes"),
            };
            out.push(Err(ReadError::malformed(Location::line_start(rows[0].line), message)));
        }
        self.clear();
    }

    /// A row follows a held grid directly, so that grid may have started too early.
    fn settle(&mut self, next: &Row, line_size: Option<usize>, options: &ReadOptions, out: &mut Records) {
        if let Some(shift) = self.shift_for(next, options) {
            let first = self.rows()[0].line;
            let dropped = self.lines.extract_if(.., |row| row.line == first).next();
            (self.held, self.shift, self.dropped) =
                (false, shift, dropped.filter(|_| shift == Shift::Likely));
            return;
        }
        if next.filler.is_none()
            && let Some(dropped) = self.dropped.take()
        {
            // A row follows either way, so the grids have nothing between them.
            let rest = self.lines.split_off(self.lines.len() - 1);
            self.lines.insert(0, dropped);
            self.close(line_size, options, out);
            (self.lines, self.abutting) = (rest, true);
            return;
        }
        let rows = self.rows();
        let after_gap = gaps(&rows).last().map(|&index| rows[index].line);
        let last_gap = self.lines.iter().position(|row| Some(row.line) == after_gap && next.filler.is_none());
        let rest = last_gap.map(|at| self.lines.split_off(at));
        self.held = rest.is_none();
        self.close(line_size, options, out);
        self.lines = rest.unwrap_or_default();
    }

    /// Whether the blank first row of the held grid only separates it from what is above.
    fn shift_for(&self, next: &Row, options: &ReadOptions) -> Option<Shift> {
        let mut rows = self.rows();
        let is_sheet = rows[0].filler?.is_empty() && gaps(&rows).is_empty();
        let is_doubtful = is_doubtful(&rows, &self.grid(&rows, options));
        rows.remove(0);
        rows.push(next);
        if is_doubtful != clashes(&self.grid(&rows, options)) {
            is_doubtful.then_some(Shift::Evident)
        } else if !is_sheet || self.abutting {
            None
        } else if next.filler.is_none() {
            Some(Shift::Likely)
        } else {
            (self.shift == Shift::None && self.last_line == Some(self.lines[0].line - 1))
                .then_some(Shift::Guessed)
        }
    }

    /// With no row yet, it may have any.
    fn has_blank(&self, blank: &str) -> bool {
        self.solid().next().is_none() || self.solid().any(|row| row.tokens(0).any(|cell| cell.text == blank))
    }

    fn solid(&self) -> impl Iterator<Item = &Row> {
        self.lines.iter().filter(|row| row.filler.is_none())
    }

    /// Whether each row is a small puzzle of its own, or one of the wrong length.
    fn are_puzzles(&self, options: &ReadOptions) -> bool {
        let width = self.size().unwrap_or(0);
        options.format != InputFormat::Grid
            && options.size_of(width).is_some()
            && self.solid().all(|row| row.may_be_puzzle() || row.width() != width)
    }

    /// The fields that hold the grid: all but a spreadsheet's empty first or last column.
    fn columns(&self) -> Option<Range<usize>> {
        let votes = |width: &usize| {
            (
                self.solid().filter(|row| row.width() == *width).count(),
                *width == 9,
                COMMON_SIZES.contains(width),
                *width,
            )
        };
        let width = self.solid().map(Row::width).max_by_key(votes)?;
        let is_empty = |column| {
            let mut rows = self.solid().filter(|row| row.width() == width);
            rows.all(|row| row.tokens(0).nth(column).is_some_and(|cell| cell.text.is_empty()))
        };
        let has_ten =
            || self.solid().flat_map(|row| row.tokens(0)).any(|cell| ["10", "A"].contains(&cell.text));
        let has_margin = !COMMON_SIZES.contains(&width)
            && COMMON_SIZES.contains(&(width - 1))
            && !(width == 10 && has_ten());
        Some(if has_margin && is_empty(width - 1) {
            0..width - 1
        } else if has_margin && is_empty(0) {
            1..width
        } else {
            0..width
        })
    }

    /// A line of fillers is a row only if it is as wide as a row that has such blanks.
    fn rows(&self) -> Vec<&Row> {
        let size = self.size().unwrap_or(0);
        let is_row = |line: &&Row| {
            line.filler.is_none_or(|filler| {
                let uses_it =
                    |row: &Row| row.width() == line.width() && row.tokens(0).any(|cell| cell.text == filler);
                line.width() >= size && self.solid().any(uses_it)
            })
        };
        self.lines.iter().filter(is_row).collect()
    }

    fn grid(&self, rows: &[&Row], options: &ReadOptions) -> Result<Record, ReadError> {
        read(rows, self.columns().unwrap_or_default(), options)
    }
}
