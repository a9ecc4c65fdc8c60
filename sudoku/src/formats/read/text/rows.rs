//! Makes a puzzle of a grid's rows.

use std::ops::Range;

use super::borders::{self, Period, Unclear};
use super::drawn;
use super::row::Row;
use crate::formats::read::cells::from_rows;
use crate::formats::read::options::ReadOptions;
use crate::formats::read::record::{Fault, Location, ReadError, Record, place};
use crate::formats::read::source::MAX_RECORD;
use crate::formats::read::tokens::{Token, counted};

/// A token's offset is its row's index times this, plus its column.
const STRIDE: usize = 4 * MAX_RECORD;

/// Cuts the drawn rows again if they disagree, and one layout fits them all.
pub(super) fn align(rows: &mut [Row]) {
    let mut widths = rows.iter().filter(|row| row.drawing.is_some()).map(Row::width);
    if widths.next().is_none_or(|first| widths.all(|width| width == first)) {
        return;
    }
    let drawing = |row: &Row| row.drawing.clone().filter(|text| drawn::cells(Token::whole(text)).is_some());
    let (indices, texts): (Vec<_>, Vec<_>) =
        rows.iter().enumerate().filter_map(|(index, row)| Some((index, drawing(row)?))).unzip();
    let lines: Vec<_> = texts.iter().map(|text| Token::whole(text)).collect();
    let aligned = if lines.len() > 1 { drawn::alike(&lines) } else { None };
    for ((index, text), cells) in indices.into_iter().zip(&texts).zip(aligned.unwrap_or_default()) {
        let old = &rows[index];
        rows[index] = Row::new(&cells, text, old.line).below(old.rule_above);
    }
}

/// The indices of the rows that do not follow the one before directly.
pub(super) fn gaps(rows: &[&Row]) -> Vec<usize> {
    (1..rows.len()).filter(|&i| rows[i - 1].line + 1 < rows[i].line).collect()
}

/// Whether enough rows make one grid whatever follows them.
pub(super) fn is_settled(rows: &[&Row], grid: &Result<Record, ReadError>) -> bool {
    let size = rows.len();
    let gaps = gaps(rows);
    let between_bands =
        |height: usize| size.is_multiple_of(height) && gaps.iter().all(|gap| gap.is_multiple_of(height));
    let is_regular = gaps.is_empty() || (2..size).any(between_bands) || gaps.len() == size - 1;
    let may_be_shifted = gaps.len() == 1 || rows[0].filler.is_some();
    let may_be_separator = gaps.is_empty() && rows[0].filler == Some("");
    is_regular && !may_be_separator && !(may_be_shifted && is_doubtful(rows, grid))
}

/// No proper puzzle has two blank rows in a band, as they could be swapped.
pub(super) fn is_doubtful(rows: &[&Row], grid: &Result<Record, ReadError>) -> bool {
    rows[..2].iter().all(|row| row.filler.is_some()) || clashes(grid)
}

pub(super) fn clashes(grid: &Result<Record, ReadError>) -> bool {
    grid.as_ref().is_ok_and(|record| record.puzzle.clash().is_some())
}

/// Reads the rows with the boxes that their borders show, unless the options give others.
pub(super) fn read(rows: &[&Row], columns: Range<usize>, options: &ReadOptions) -> Result<Record, ReadError> {
    if options.box_shape.is_some() || rows.len() != columns.len() {
        return cells(rows, columns, options);
    }
    let periods = || rows.iter().filter(|row| row.filler.is_none()).map(|row| row.period);
    let across = match periods().next() {
        Some(first) if periods().all(|period| period == first) => first,
        _ if periods().any(|period| matches!(period, Period::Ruled(_) | Period::Irregular)) => {
            Period::Irregular
        }
        _ => Period::None,
    };
    let down = Period::of(rows[1..].iter().map(|row| row.rule_above));
    match borders::boxes(rows.len(), across, down) {
        Ok(Some(shape)) => cells(rows, columns, &options.clone().box_shape(shape)),
        Ok(None) => cells(rows, columns, options),
        Err(Unclear) => cells(rows, columns, options).map(|record| {
            let doubt =
                "the borders do not show boxes of one shape, so the usual ones are taken; --box settles it";
            Record { warning: Some(doubt.into()), ..record }
        }),
    }
}

fn cells(rows: &[&Row], columns: Range<usize>, options: &ReadOptions) -> Result<Record, ReadError> {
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
        from_rows(&cells, options)
    };
    place(gather(), 0, |offset| Location {
        line: rows[offset / STRIDE].line,
        column: (offset % STRIDE) as u64 + 1,
    })
}
