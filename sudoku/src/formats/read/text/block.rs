//! Gathers rows into grids, so that a damaged grid is one error and spares its neighbours.

use std::ops::Range;

use super::row::Row;
use crate::formats::read::cells::{from_cells, wrong_count};
use crate::formats::read::record::{Fault, Record, Records, place};
use crate::formats::read::source::MAX_RECORD;
use crate::formats::read::tokens::{Token, counted};
use crate::formats::read::{Position, ReadError, ReadOptions};
use crate::grid::Geometry;

/// Room for the largest grid with a rule after each row.
const MAX_LINES: usize = 2 * Geometry::MAX_SIZE + 2;
/// A token's offset is its row's index times this, plus its column.
const STRIDE: usize = 4 * MAX_RECORD;
const COMMON_SIZES: [usize; 8] = [4, 6, 8, 9, 12, 16, 25, 36];

#[derive(Default)]
pub(super) struct Block {
    /// The rows so far, with the lines that may be rows of blanks or decoration.
    lines: Vec<Row>,
    after_gap: bool,
    /// Whether the rows make a grid, but the next line may show that they are parts of two.
    held: bool,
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
    pub(super) fn take_number(&mut self) -> Option<(u64, Position)> {
        let [row] = &self.lines[..] else { return None };
        let number = (row.number()?, Position::line_start(row.line));
        self.lines.clear();
        Some(number)
    }

    /// Adds a row, and returns whether that completed a grid.
    pub(super) fn push(
        &mut self,
        mut row: Row,
        line_size: Option<usize>,
        options: &ReadOptions,
        out: &mut Records,
    ) -> bool {
        if self.held {
            self.settle(&row, line_size, options, out);
        }
        // A number above a grid is its title. If it is a row cut short, a row will be missed.
        if matches!(&self.lines[..], [first] if first.width() < Geometry::MIN_SIZE)
            && row.width() >= Geometry::MIN_SIZE
        {
            self.take_number();
        }
        row.after_gap = std::mem::take(&mut self.after_gap);
        self.lines.push(row);
        let rows = self.rows();
        let is_complete = self.size().is_some_and(|size| rows.len() >= size && options.allows(size));
        if is_complete && !self.are_puzzles(options) {
            let grid = self.grid(&rows, options);
            let clashes = || grid.as_ref().is_ok_and(|record| record.puzzle.clash().is_some());
            let gaps: Vec<usize> = (1..rows.len()).filter(|&i| rows[i].after_gap).collect();
            let is_banded = (2..rows.len()).any(|height| {
                rows.len().is_multiple_of(height) && gaps.iter().all(|gap| gap.is_multiple_of(height))
            });
            let is_regular = is_banded || gaps.len() == rows.len() - 1;
            self.held = !is_regular || (gaps.len() == 1 || rows[0].filler.is_some()) && clashes();
            if !self.held {
                out.push(grid);
                self.lines.clear();
            }
        } else if is_complete || self.lines.len() >= MAX_LINES {
            self.close(line_size, options, out);
        }
        is_complete
    }

    /// Notes an empty line or a border, which may lie between grids or within one.
    pub(super) fn gap(&mut self, options: &ReadOptions, out: &mut Records) {
        self.after_gap = true;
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
            out.extend(self.solid().map(|row| read(&[row], 0..size, options)));
        } else if self.held {
            out.push(self.grid(&rows, options));
        } else if alike < 2 || line_size.is_some() && !options.allows(size) {
            out.extend(self.solid().map(|row| {
                let message = match line_size {
                    None if row.width() == 9 => "1 row of 9 cells, expected 9 rows".into(),
                    _ => wrong_count(
                        row.width(),
                        line_size.unwrap_or_else(|| options.likely_size(row.width())),
                    ),
                };
                Err(ReadError::malformed(Position::line_start(row.line), message))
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
            out.push(Err(ReadError::malformed(Position::line_start(rows[0].line), message)));
        }
        self.lines.clear();
        self.held = false;
    }

    /// A row follows a held grid directly, so that grid may have started too early.
    fn settle(&mut self, next: &Row, line_size: Option<usize>, options: &ReadOptions, out: &mut Records) {
        let mut rows = self.rows();
        if rows[0].filler.is_some() {
            let first = rows.remove(0).line;
            rows.push(next);
            if self.grid(&rows, options).is_ok_and(|record| record.puzzle.clash().is_none()) {
                self.lines.retain(|row| row.line != first);
                self.held = false;
                return;
            }
        }
        let last_gap =
            self.lines.iter().rposition(|row| row.after_gap).filter(|&at| at > 0 && next.filler.is_none());
        let rest = last_gap.map(|at| self.lines.split_off(at));
        self.held = rest.is_none();
        self.close(line_size, options, out);
        self.lines = rest.unwrap_or_default();
    }

    fn solid(&self) -> impl Iterator<Item = &Row> {
        self.lines.iter().filter(|row| row.filler.is_none())
    }

    fn are_puzzles(&self, options: &ReadOptions) -> bool {
        let is_puzzle = |row: &Row| {
            row.may_be_puzzle() && Some(row.width()) == self.size() && options.size_of(row.width()).is_some()
        };
        options.format != crate::InputFormat::Grid && self.solid().all(is_puzzle)
    }

    /// The fields that hold the grid: all but a spreadsheet's empty first or last column.
    fn columns(&self) -> Option<Range<usize>> {
        let votes =
            |width: &usize| (self.solid().filter(|row| row.width() == *width).count(), *width == 9, *width);
        let width = self.solid().map(Row::width).max_by_key(votes)?;
        let is_empty = |column| {
            let mut rows = self.solid().filter(|row| row.width() == width);
            rows.all(|row| row.tokens(0).nth(column).is_some_and(|cell| cell.text.is_empty()))
        };
        let has_margin = !COMMON_SIZES.contains(&width) && COMMON_SIZES.contains(&(width - 1));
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

fn read(rows: &[&Row], columns: Range<usize>, options: &ReadOptions) -> Result<Record, ReadError> {
    let size = columns.len();
    let mut cells: Vec<Token<'_>> = Vec::with_capacity(size * rows.len());
    let mut gather = || {
        for (index, row) in rows.iter().enumerate() {
            let base = index * STRIDE;
            if row.width() < columns.end
                || row.tokens(base).skip(columns.end).any(|cell| !cell.text.is_empty())
            {
                let found = counted(row.width(), "cell");
                return Err(Fault::new(base, format!("{found} in row {}, expected {size}", index + 1)));
            }
            cells.extend(row.tokens(base).take(columns.end).skip(columns.start));
        }
        from_cells(&cells, 0, options)
    };
    place(gather(), 0, |offset| Position {
        line: rows[offset / STRIDE].line,
        column: (offset % STRIDE) as u64 + 1,
    })
}
