//! The rows that the simplex has. The others wait until its solution breaks them.

use std::sync::Arc;

use super::program::{Program, Row};
use super::simplex::Simplex;
use crate::random::Random;

/// A row that is broken by less is left waiting.
const LEAST_VIOLATION: f64 = 1e-5;
/// A round takes in at most this many rows, and half as many as there are.
const LEAST_BATCH: usize = 60;
/// A row that was slack in this many solutions in a row may go back to waiting.
const IDLE_AGE: u32 = 12;
/// Waiting cuts are dropped when they have this many terms.
const MOST_CUT_TERMS: usize = 1 << 18;
/// The relative size of the noise on the costs, which keeps the simplex from stalling on ties.
const NOISE: f64 = 2e-7;

#[derive(Clone)]
pub(super) struct Pool {
    pub program: Arc<Program>,
    pub cuts: Vec<Row>,
    pub simplex: Simplex,
    /// Per row of the simplex, its number, and for how long it has been slack. Cuts are numbered last.
    active: Vec<(usize, u32)>,
    is_active: Vec<bool>,
    /// The simplex's costs are the objective's weights over this.
    pub cost_scale: f64,
    /// The latest solution that was read.
    pub values: Vec<f64>,
}

impl Pool {
    pub fn new(program: Arc<Program>, bounds: &[[i64; 2]]) -> Self {
        let weights = program.objective.iter().flat_map(|objective| &objective.terms);
        let cost_scale = weights.clone().map(|term| term.1.abs()).max().unwrap_or(1) as f64;
        let (mut costs, mut random) = (vec![0.0; bounds.len()], Random::new(0));
        weights.for_each(|&(column, weight)| costs[column as usize] = weight as f64 / cost_scale);
        for (cost, [min, max]) in costs.iter_mut().zip(bounds) {
            let noise = NOISE * (1.0 + random.below(1 << 20) as f64 / f64::from(1 << 20));
            *cost += (noise * (cost.abs() + 0.1) / (max - min).max(1) as f64).copysign(*cost);
        }
        let mut simplex = Simplex::new(costs);
        for (column, &[min, max]) in bounds.iter().enumerate() {
            simplex.set_bounds(column, min as f64, max as f64);
        }
        let (is_active, values) = (vec![false; program.rows.len()], vec![0.0; bounds.len()]);
        Self { program, cuts: Vec::new(), simplex, active: Vec::new(), is_active, cost_scale, values }
    }

    fn row(&self, number: usize) -> &Row {
        self.program.rows.get(number).unwrap_or_else(|| &self.cuts[number - self.program.rows.len()])
    }

    /// In the simplex's order.
    pub fn active_rows(&self) -> impl ExactSizeIterator<Item = &Row> + Clone {
        self.active.iter().map(|&(number, _)| self.row(number))
    }

    /// What the simplex says that any solution within its bounds costs at least.
    pub fn bound(&self) -> f64 {
        let constant = self.program.objective.as_ref().map_or(0, |objective| objective.constant);
        self.simplex.objective() * self.cost_scale + constant as f64
    }

    pub fn read_solution(&mut self) {
        self.values.iter_mut().enumerate().for_each(|(column, value)| *value = self.simplex.value(column));
        self.simplex.work += self.values.len();
    }

    /// Gives the simplex the rows that the solution breaks most. False if it breaks none.
    pub fn admit_broken(&mut self) -> bool {
        let (mut broken, mut work) = (Vec::new(), 0);
        for number in (0..self.is_active.len()).filter(|&number| !self.is_active[number]) {
            let row = self.row(number);
            let violation = row.violation(&self.values);
            work += 3 + row.terms.len();
            broken.extend((violation > LEAST_VIOLATION).then(|| (violation / row.length(), number)));
        }
        self.simplex.work += work;
        broken.sort_by(|a, b| b.0.total_cmp(&a.0));
        broken.truncate(LEAST_BATCH + self.active.len() / 2);
        broken.iter().for_each(|&(_, number)| self.activate(number));
        !broken.is_empty()
    }

    /// False if there are none.
    pub fn admit_cuts(&mut self, cuts: Vec<Row>) -> bool {
        let first = self.is_active.len();
        self.cuts.extend(cuts);
        self.is_active.resize(self.program.rows.len() + self.cuts.len(), false);
        (first..self.is_active.len()).for_each(|number| self.activate(number));
        first < self.is_active.len()
    }

    fn activate(&mut self, number: usize) {
        let Row { terms, range, scale } = self.row(number);
        let [lower, upper] = range.map(|end| end as f64 / scale);
        self.simplex.add_row(
            terms.iter().map(|&(column, weight)| (column, weight as f64 / scale)).collect(),
            lower,
            upper,
        );
        self.active.push((number, 0));
        self.is_active[number] = true;
    }

    /// Counts one more solution, and takes out the idle rows once they are many.
    pub fn age(&mut self) {
        for (place, (_, age)) in self.active.iter_mut().enumerate() {
            *age = if self.simplex.is_slack(place) { *age + 1 } else { 0 };
        }
        let is_kept = |&(number, age): &(usize, u32)| {
            age < IDLE_AGE || self.program.rows.get(number).is_some_and(|row| row.range[0] == row.range[1])
        };
        if self.active.iter().filter(|row| !is_kept(row)).count() < 8 + self.active.len() / 5 {
            return;
        }
        let kept: Vec<_> = self.active.iter().map(is_kept).collect();
        self.simplex.retain_rows(&kept);
        self.active.iter().zip(kept).for_each(|(&(number, _), is_kept)| self.is_active[number] = is_kept);
        self.active.retain(|&(number, _)| self.is_active[number]);
        if self.cuts.iter().map(|cut| cut.terms.len()).sum::<usize>() > MOST_CUT_TERMS {
            self.drop_waiting_cuts();
        }
    }

    pub fn drop_waiting_cuts(&mut self) {
        let (first, cuts) = (self.program.rows.len(), std::mem::take(&mut self.cuts));
        for (number, _) in self.active.iter_mut().filter(|(number, _)| *number >= first) {
            self.cuts.push(cuts[*number - first].clone());
            *number = first + self.cuts.len() - 1;
        }
        self.is_active.truncate(first);
        self.is_active.resize(first + self.cuts.len(), true);
    }
}
