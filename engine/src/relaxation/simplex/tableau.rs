//! The program, its basis, and the changes that a search makes to them.

use super::factor::Factor;
use super::sparse::{Scattered, Sparse};

pub(super) const NONBASIC: u32 = u32::MAX;
/// A reduced cost may have the wrong sign by this much.
pub(super) const DUAL_TOLERANCE: f64 = 1e-11;

/// A column, or the sum of a row.
#[derive(Clone, Copy)]
pub(super) struct Variable {
    pub lower: f64,
    pub upper: f64,
    pub value: f64,
    pub reduced: f64,
    /// In the basis.
    pub place: u32,
}

impl Variable {
    /// The bound at which it belongs outside the basis.
    #[inline]
    pub fn rest(&self) -> f64 {
        let stays_up = self.reduced <= DUAL_TOLERANCE && self.value >= self.upper;
        if self.reduced < -DUAL_TOLERANCE || stays_up { self.upper } else { self.lower }
    }
}

#[derive(Clone, Default)]
pub(in crate::relaxation) struct Simplex {
    costs: Vec<f64>,
    pub(super) rows: Vec<Sparse>,
    columns: Vec<Sparse>,
    /// The columns, and then the rows.
    pub(super) variables: Vec<Variable>,
    pub(super) basis: Vec<u32>,
    /// Per place of the basis, the squared length of its row of the inverse.
    pub(super) weights: Vec<f64>,
    /// Absent while the basis has changed in a way that it does not know.
    pub(super) factor: Option<Factor>,
    /// By row, what moves outside the basis have added to the sums, and the basis has yet to make up.
    pub(super) shift: Vec<f64>,
    pub(super) is_shifted: bool,
    pub(super) objective: f64,
    /// The latest row of the inverse, and of the tableau.
    pub(super) mix: Vec<f64>,
    pub(super) pivot_row: Scattered,
    pub(super) scratch: [Vec<f64>; 2],
    pub(super) breakpoints: Vec<(u64, u32)>,
    /// The entries read, since this was last taken.
    pub work: usize,
}

impl Simplex {
    /// The columns start fixed at 0.
    pub fn new(costs: Vec<f64>) -> Self {
        let column = |&reduced| Variable { lower: 0.0, upper: 0.0, value: 0.0, reduced, place: NONBASIC };
        Self {
            variables: costs.iter().map(column).collect(),
            columns: vec![Sparse::new(); costs.len()],
            costs,
            ..Self::default()
        }
    }

    pub(super) fn width(&self) -> usize {
        self.costs.len()
    }

    /// No solution within the bounds costs less.
    pub fn objective(&self) -> f64 {
        self.objective
    }

    #[inline]
    pub fn value(&self, column: usize) -> f64 {
        self.variables[column].value
    }

    /// What the objective gains for each unit that the sum of `row` rises.
    pub fn multiplier(&self, row: usize) -> f64 {
        self.variables[self.width() + row].reduced
    }

    /// After [`Step::Infeasible`](super::Step): multipliers of the rows that show it.
    pub fn ray(&self) -> &[f64] {
        &self.mix
    }

    /// Whether the row could go, and leave the basis as good as it is.
    pub fn is_slack(&self, row: usize) -> bool {
        self.variables[self.width() + row].place != NONBASIC
    }

    /// The multipliers of the rows that give the column a weight of 1, and the rest of the basis
    /// none. `None` for a column outside the basis.
    pub fn isolate(&mut self, column: usize) -> Option<&[f64]> {
        let place = Some(self.variables[column].place).filter(|&place| place != NONBASIC)?;
        self.find_mix(place as usize)?;
        Some(&self.mix)
    }

    pub(super) fn find_mix(&mut self, place: usize) -> Option<()> {
        self.mix.clear();
        self.mix.resize(self.rows.len(), 0.0);
        self.mix[place] = 1.0;
        let factor = self.factor.as_mut()?;
        factor.solve_transposed(&mut self.mix);
        self.work += factor.size();
        Some(())
    }

    pub fn set_bounds(&mut self, column: usize, lower: f64, upper: f64) {
        let variable = &mut self.variables[column];
        let was_up = variable.value >= variable.upper && variable.lower < variable.upper;
        (variable.lower, variable.upper) = (lower, upper);
        if variable.place == NONBASIC {
            let goes_up =
                if variable.reduced.abs() > DUAL_TOLERANCE { variable.reduced < 0.0 } else { was_up };
            self.move_to(column, if goes_up { upper } else { lower });
        }
    }

    /// Moves a variable that is outside the basis.
    #[inline]
    pub(super) fn move_to(&mut self, index: usize, value: f64) {
        let variable = &mut self.variables[index];
        let distance = value - std::mem::replace(&mut variable.value, value);
        if distance != 0.0 {
            self.objective += variable.reduced * distance;
            self.is_shifted = true;
            match self.columns.get(index) {
                Some(column) => {
                    column.iter().for_each(|&(row, weight)| self.shift[row as usize] += weight * distance)
                }
                None => self.shift[index - self.costs.len()] -= distance,
            }
        }
    }

    pub fn add_row(&mut self, terms: Sparse, lower: f64, upper: f64) {
        let (row, place) = (self.rows.len() as u32, self.basis.len() as u32);
        terms.iter().for_each(|&(column, weight)| self.columns[column as usize].push((row, weight)));
        self.work += 4 * terms.len();
        self.basis.push(self.variables.len() as u32);
        self.variables.push(Variable { lower, upper, value: lower, reduced: 0.0, place });
        self.rows.push(terms);
        self.weights.push(1.0);
        self.shift.push(0.0);
        self.factor = None;
    }

    /// Drops the rows that are not `kept`, which are all [slack](Self::is_slack).
    pub fn retain_rows(&mut self, kept: &[bool]) {
        let (width, old_weights) = (self.width(), std::mem::take(&mut self.weights));
        let mut is_kept = (0..self.variables.len()).map(|index| index < width || kept[index - width]);
        self.variables.retain(|_| is_kept.next() == Some(true));
        let mut is_kept = kept.iter();
        self.rows.retain(|_| is_kept.next() == Some(&true));
        self.basis.clear();
        for (index, variable) in
            (0..).zip(&mut self.variables).filter(|(_, variable)| variable.place != NONBASIC)
        {
            self.weights.push(old_weights[variable.place as usize]);
            variable.place = self.basis.len() as u32;
            self.basis.push(index);
        }
        self.columns.iter_mut().for_each(Vec::clear);
        for (row, terms) in (0..).zip(&self.rows) {
            terms.iter().for_each(|&(column, weight)| self.columns[column as usize].push((row, weight)));
            self.work += 2 * terms.len();
        }
        self.shift.truncate(self.rows.len());
        self.factor = None;
    }

    /// Writes a variable's column into `dense`, which is over the rows.
    pub(super) fn spread(&self, index: usize, dense: &mut Vec<f64>) {
        dense.clear();
        dense.resize(self.rows.len(), 0.0);
        match self.columns.get(index) {
            Some(column) => column.iter().for_each(|&(row, weight)| dense[row as usize] = weight),
            None => dense[index - self.width()] = -1.0,
        }
    }

    /// Computes everything afresh from the basis. One that has become singular gives way to the rows' sums.
    pub(super) fn refresh(&mut self) {
        let width = self.width();
        let mut factor = loop {
            let column = |&index: &u32| match self.columns.get(index as usize) {
                Some(column) => column.clone(),
                None => vec![(index - width as u32, -1.0)],
            };
            if let Some(factor) = Factor::new(self.basis.iter().map(column).collect(), &mut self.work) {
                break factor;
            }
            self.basis = (width as u32..self.variables.len() as u32).collect();
            self.variables.iter_mut().for_each(|variable| variable.place = NONBASIC);
            (0..).zip(&mut self.variables[width..]).for_each(|(place, variable)| variable.place = place);
            self.weights.fill(1.0);
        };
        let mut duals =
            self.basis.iter().map(|&index| self.costs.get(index as usize).copied().unwrap_or(0.0)).collect();
        factor.solve_transposed(&mut duals);
        self.shift.fill(0.0);
        for index in 0..self.variables.len() {
            let reduced = match self.columns.get(index) {
                Some(column) => {
                    self.work += 4 + column.len();
                    column
                        .iter()
                        .fold(self.costs[index], |rest, &(row, weight)| rest - duals[row as usize] * weight)
                }
                None => duals[index - width],
            };
            let variable = &mut self.variables[index];
            variable.reduced = if variable.place == NONBASIC { reduced } else { 0.0 };
            let rest = if variable.place == NONBASIC { variable.rest() } else { 0.0 };
            variable.value = 0.0;
            self.move_to(index, rest);
        }
        self.factor = Some(factor);
        self.make_up();
        self.objective =
            self.costs.iter().zip(&self.variables).map(|(cost, column)| cost * column.value).sum();
    }

    /// Moves the basis so that every row has its sum again.
    pub(super) fn make_up(&mut self) {
        let Some(factor) = self.factor.as_mut().filter(|_| std::mem::take(&mut self.is_shifted)) else {
            return;
        };
        factor.solve(&mut self.shift);
        self.work += factor.size();
        for (&index, shift) in self.basis.iter().zip(&mut self.shift) {
            self.variables[index as usize].value -= std::mem::take(shift);
        }
    }
}
