//! A samurai that is drawn with spaces between its grids, so that its rows have different numbers of cells.

use crate::formats::read::cells::from_cells;
use crate::formats::read::options::ReadOptions;
use crate::formats::read::record::{Location, ReadError, Record, place};
use crate::formats::read::tokens::{Token, counted, is_bar, is_cell, is_space};

/// The cells in the rows of each band.
const WIDTHS: [usize; 7] = [18, 18, 21, 9, 21, 18, 18];
/// Where the three cells of a box could be.
const LEAST_GAP: usize = 3;

#[derive(Default)]
pub(super) struct Samurai {
    cells: Vec<(char, Location)>,
    rows: usize,
    /// The first thing that is wrong. The other rows are still its own.
    error: Option<ReadError>,
}

/// The cells of a row with their columns, and none of a border. Any other line has no list.
fn cells_of(line: &str) -> Option<Vec<(char, u64)>> {
    let is_drawn = |symbol| {
        is_space(symbol) || is_bar(symbol) || "+-=".contains(symbol) || ('─'..='╿').contains(&symbol)
    };
    let symbols = line.chars().zip(1..).filter(|&(symbol, _)| !is_drawn(symbol));
    symbols
        .map(|own| is_cell(own.0).then_some(own))
        .collect::<Option<Vec<_>>>()
        .filter(|cells| cells.len() < 2 * WIDTHS[2])
}

impl Samurai {
    /// Whether a line is two rows of nine, with more room between them than between any other cells.
    pub(super) fn opens(line: &str) -> bool {
        let Some(cells) = cells_of(line).filter(|cells| cells.len() == WIDTHS[0]) else { return false };
        let gap = |at: usize| (cells[at].1 - cells[at - 1].1) as usize;
        (1..cells.len()).all(|at| at == 9 || gap(at) + LEAST_GAP <= gap(9))
    }

    /// Takes the next line, and returns the record once there is one. No line is the end of the input.
    pub(super) fn read_line(
        &mut self,
        line: Option<&str>,
        number: u64,
        options: &ReadOptions,
    ) -> Option<Result<Record, ReadError>> {
        let (expected, row) = (WIDTHS[self.rows / 3], self.rows + 1);
        let error = |message| ReadError::malformed(Location::line_start(number), message);
        let Some(cells) = line.and_then(cells_of) else {
            let message = format!("{} of a samurai, expected 21", counted(self.rows, "row"));
            return Some(Err(self.error.take().unwrap_or(error(message))));
        };
        if !cells.is_empty() && cells.len() != expected {
            let found = counted(cells.len(), "cell");
            self.error
                .get_or_insert(error(format!("{found} in row {row} of a samurai, expected {expected}")));
        }
        self.rows += usize::from(!cells.is_empty());
        self.cells
            .extend(cells.into_iter().map(|(symbol, column)| (symbol, Location { line: number, column })));
        (self.rows == 3 * WIDTHS.len()).then(|| self.error.take().map_or_else(|| self.record(options), Err))
    }

    /// Whether a line can be one of its rows or borders.
    pub(super) fn is_row(line: &str) -> bool {
        cells_of(line).is_some()
    }

    fn record(&self, options: &ReadOptions) -> Result<Record, ReadError> {
        let texts: Vec<String> = self.cells.iter().map(|&(symbol, _)| symbol.into()).collect();
        let tokens: Vec<_> = texts.iter().enumerate().map(|(offset, text)| Token { text, offset }).collect();
        place(from_cells(&tokens, 0, options), 0, |offset| self.cells[offset].1)
    }
}
