//! Gaussian elimination that keeps a matrix sparse, by Markowitz's rule.

use super::sparse::Sparse;

/// A pivot is at least this part of the largest entry of its column.
const STEADY: f64 = 0.1;
const LEAST_PIVOT: f64 = 1e-9;
const TINY: f64 = 1e-13;
const NOWHERE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Pivot {
    pub row: u32,
    pub column: u32,
    pub inverse: f64,
}

/// The part of the matrix that has no pivot yet.
struct Rest {
    columns: Vec<Sparse>,
    /// Per row, the columns that have or had an entry in it, and how many have.
    rows: Vec<Vec<u32>>,
    counts: Vec<u32>,
    /// Columns and rows that may have one entry.
    lone_columns: Vec<u32>,
    lone_rows: Vec<u32>,
    open_columns: Vec<u32>,
    /// Per row, its place in the column that is being changed.
    places: Vec<u32>,
    work: usize,
}

/// Calls `step` with each pivot, the multiples of its row that clear its column, and the rest of
/// its row. Returns the work, or `None` for a singular matrix.
pub(super) fn eliminate(
    columns: Vec<Sparse>,
    mut step: impl FnMut(Pivot, &Sparse, &Sparse),
) -> Option<usize> {
    let (size, mut row_rest) = (columns.len(), Sparse::new());
    let mut rest = Rest::new(columns);
    for _ in 0..size {
        let (row, column) = rest.choose()?;
        let mut multiples = std::mem::take(&mut rest.columns[column as usize]);
        let (_, value) = multiples.swap_remove(multiples.iter().position(|entry| entry.0 == row)?);
        if value.abs() < LEAST_PIVOT {
            return None;
        }
        multiples.iter_mut().for_each(|entry| entry.1 /= value);
        multiples.iter().for_each(|&(other, _)| rest.lose_entry(other));
        rest.counts[row as usize] = 0;
        row_rest.clear();
        for other in std::mem::take(&mut rest.rows[row as usize]) {
            row_rest.extend(rest.clear_row_in(other, row, &multiples).map(|value| (other, value)));
        }
        step(Pivot { row, column, inverse: 1.0 / value }, &multiples, &row_rest);
    }
    Some(rest.work)
}

impl Rest {
    fn new(columns: Vec<Sparse>) -> Self {
        let size = columns.len() as u32;
        let mut rows = vec![Vec::new(); columns.len()];
        for (column, entries) in (0..).zip(&columns) {
            entries.iter().for_each(|&(row, _)| rows[row as usize].push(column));
        }
        let counts: Vec<_> = rows.iter().map(|row| row.len() as u32).collect();
        Self {
            lone_columns: (0..size).filter(|&column| columns[column as usize].len() == 1).collect(),
            lone_rows: (0..size).filter(|&row| counts[row as usize] == 1).collect(),
            open_columns: (0..size).collect(),
            places: vec![NOWHERE; columns.len()],
            work: 40 * columns.len(),
            columns,
            rows,
            counts,
        }
    }

    fn choose(&mut self) -> Option<(u32, u32)> {
        while let Some(column) = self.lone_columns.pop() {
            if let [(row, _)] = self.columns[column as usize][..] {
                return Some((row, column));
            }
        }
        while let Some(row) = self.lone_rows.pop() {
            let has_row = |&&column: &&u32| self.steady_rows(column).any(|other| other == row);
            if let Some(&column) = self.rows[row as usize].iter().find(has_row) {
                return Some((row, column));
            }
        }
        self.open_columns.retain(|&column| !self.columns[column as usize].is_empty());
        self.work += 2 * self.open_columns.len();
        let &column = self.open_columns.iter().min_by_key(|&&column| self.columns[column as usize].len())?;
        Some((self.steady_rows(column).min_by_key(|&row| self.counts[row as usize])?, column))
    }

    fn steady_rows(&self, column: u32) -> impl Iterator<Item = u32> + '_ {
        let entries = &self.columns[column as usize];
        let least = STEADY * entries.iter().fold(0.0, |most, entry| entry.1.abs().max(most));
        entries.iter().filter(move |entry| entry.1.abs() >= least).map(|entry| entry.0)
    }

    fn lose_entry(&mut self, row: u32) {
        self.counts[row as usize] -= 1;
        self.lone_rows.extend((self.counts[row as usize] == 1).then_some(row));
    }

    /// Takes the entry in `row` out of a column, if it has one, and does to the column what
    /// clearing the pivot's does.
    fn clear_row_in(&mut self, column: u32, row: u32, multiples: &Sparse) -> Option<f64> {
        let place = self.columns[column as usize].iter().position(|entry| entry.0 == row)?;
        let mut entries = std::mem::take(&mut self.columns[column as usize]);
        let (_, value) = entries.swap_remove(place);
        self.work += 4 + place;
        if !multiples.is_empty() {
            self.work += 3 * entries.len() + 2 * multiples.len();
            (0..).zip(&entries).for_each(|(place, entry)| self.places[entry.0 as usize] = place);
            for &(other, multiple) in multiples {
                if let Some(entry) = entries.get_mut(self.places[other as usize] as usize) {
                    entry.1 -= multiple * value;
                } else {
                    entries.push((other, -multiple * value));
                    self.rows[other as usize].push(column);
                    self.counts[other as usize] += 1;
                }
            }
            entries.retain(|&(other, value)| {
                self.places[other as usize] = NOWHERE;
                if value.abs() < TINY {
                    self.lose_entry(other);
                }
                value.abs() >= TINY
            });
        }
        self.lone_columns.extend((entries.len() == 1).then_some(column));
        self.columns[column as usize] = entries;
        Some(value)
    }
}
