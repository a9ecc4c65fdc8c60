//! A sparse LU factorisation of the basis, kept up to date by elementary columns.

use super::elimination::{Pivot, eliminate};
use super::sparse::{Sparse, Vectors};

/// Entries of an update below this are noise.
const TINY: f64 = 1e-13;
const MOST_UPDATES: usize = 80;

/// Rows are numbered as the constraints are, and columns by their place in the basis.
#[derive(Clone, Default)]
pub(super) struct Factor {
    pivots: Vec<Pivot>,
    /// For the rows in `lower_rows`: the multiples of it that were taken from other rows.
    lower: Vectors,
    lower_rows: Vec<u32>,
    /// Per pivot, the rest of its row and of its column.
    upper_by_row: Vectors,
    upper_by_column: Vectors,
    /// For each of `replaced`: the other entries of the column that came in.
    updates: Vectors,
    replaced: Vec<(u32, f64)>,
    scratch: Vec<f64>,
}

impl Factor {
    /// `None` if the columns are dependent, or nearly so. It adds what it takes to `work`.
    pub fn new(columns: Vec<Sparse>, work: &mut usize) -> Option<Self> {
        let size = columns.len();
        let mut factor = Self { scratch: vec![0.0; size], ..Self::default() };
        *work += eliminate(columns, |pivot, multiples, rest| {
            factor.pivots.push(pivot);
            factor.upper_by_row.push(rest.iter().copied());
            if !multiples.is_empty() {
                factor.lower_rows.push(pivot.row);
                factor.lower.push(multiples.iter().copied());
            }
        })?;
        let mut steps = vec![0; size];
        (0..).zip(&factor.pivots).for_each(|(step, pivot)| steps[pivot.column as usize] = step);
        factor.upper_by_column = factor.upper_by_row.transposed(
            size,
            |column| steps[column as usize],
            |step| factor.pivots[step].row,
        );
        Some(factor)
    }

    /// About the work of one solve.
    pub fn size(&self) -> usize {
        self.pivots.len() + self.lower.size() + self.upper_by_row.size() + self.updates.size()
    }

    pub fn is_worn(&self) -> bool {
        self.replaced.len() >= MOST_UPDATES || 4 * self.updates.size() > 3 * self.size() + 4000
    }

    /// Turns a vector over the rows into the mix of the basis's columns that makes it.
    pub fn solve(&mut self, vector: &mut Vec<f64>) {
        for (place, &row) in self.lower_rows.iter().enumerate() {
            self.lower.subtract(place, vector[row as usize], vector);
        }
        for (step, pivot) in self.pivots.iter().enumerate().rev() {
            let value = vector[pivot.row as usize] * pivot.inverse;
            self.scratch[pivot.column as usize] = value;
            self.upper_by_column.subtract(step, value, vector);
        }
        std::mem::swap(vector, &mut self.scratch);
        for (place, &(column, inverse)) in self.replaced.iter().enumerate() {
            vector[column as usize] *= inverse;
            self.updates.subtract(place, vector[column as usize], vector);
        }
    }

    /// Turns a vector over the basis's columns into the mix of the rows that makes it.
    pub fn solve_transposed(&mut self, vector: &mut Vec<f64>) {
        for (place, &(column, inverse)) in self.replaced.iter().enumerate().rev() {
            vector[column as usize] = (vector[column as usize] - self.updates.dot(place, vector)) * inverse;
        }
        for (step, pivot) in self.pivots.iter().enumerate() {
            let value = vector[pivot.column as usize] * pivot.inverse;
            self.scratch[pivot.row as usize] = value;
            self.upper_by_row.subtract(step, value, vector);
        }
        std::mem::swap(vector, &mut self.scratch);
        for (place, &row) in self.lower_rows.iter().enumerate().rev() {
            vector[row as usize] -= self.lower.dot(place, vector);
        }
    }

    /// Puts a new column at `place`, given as [`solve`](Self::solve) leaves it.
    pub fn replace(&mut self, place: usize, solved: &[f64]) {
        let entries = (0..).zip(solved.iter().copied());
        self.updates.push(entries.filter(|&(other, value)| value.abs() > TINY && other as usize != place));
        self.replaced.push((place as u32, 1.0 / solved[place]));
    }
}
