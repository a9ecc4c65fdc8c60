//! One exchange of the dual simplex method: steepest-edge pricing, and a ratio test that passes
//! every breakpoint at which a variable can just change bounds.

use std::collections::BinaryHeap;

use super::factor::Factor;
use super::tableau::{NONBASIC, Simplex, Variable};

/// A variable of the basis may be outside its bounds by this much.
const PRIMAL_TOLERANCE: f64 = 1e-7;
const LEAST_PIVOT: f64 = 1e-8;
/// Breakpoints count as level if taking the later one leaves a reduced cost wrong by only this much.
const LEVEL: f64 = 1e-11;
const TINY: f64 = 1e-12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::relaxation) enum Step {
    Taken,
    Optimal,
    Infeasible,
}

impl Simplex {
    pub fn step(&mut self) -> Step {
        if self.factor.as_ref().is_none_or(Factor::is_worn) {
            self.refresh();
        }
        self.make_up();
        let Some((place, excess)) = self.choose_leaving() else { return Step::Optimal };
        self.find_mix(place);
        self.find_pivot_row();
        let Some(entering) = self.choose_entering(excess) else {
            self.mix.iter_mut().for_each(|multiplier| *multiplier *= excess.signum());
            return Step::Infeasible;
        };
        self.exchange(place, entering, excess > 0.0);
        Step::Taken
    }

    /// A place of the basis, and how far its variable is above its upper bound or below its lower.
    fn choose_leaving(&mut self) -> Option<(usize, f64)> {
        let (mut best, mut steepest) = (None, 0.0);
        self.work += 2 * self.basis.len();
        for (place, (&index, weight)) in self.basis.iter().zip(&self.weights).enumerate() {
            let variable = &self.variables[index as usize];
            let excess =
                (variable.value - variable.upper).max(0.0) + (variable.value - variable.lower).min(0.0);
            if excess.abs() > PRIMAL_TOLERANCE && excess * excess > steepest * weight {
                (best, steepest) = (Some((place, excess)), excess * excess / weight);
            }
        }
        best
    }

    fn find_pivot_row(&mut self) {
        let width = self.width();
        self.pivot_row.clear(self.variables.len());
        for (row, &multiplier) in
            self.mix.iter().enumerate().filter(|(_, multiplier)| multiplier.abs() > TINY)
        {
            self.rows[row]
                .iter()
                .for_each(|&(column, weight)| self.pivot_row.add(column, multiplier * weight));
            self.pivot_row.add((width + row) as u32, -multiplier);
            self.work += self.rows[row].len();
        }
        self.work += 5 * self.pivot_row.places.len();
    }

    fn choose_entering(&mut self, excess: f64) -> Option<usize> {
        let (variables, row) = (&self.variables, &self.pivot_row);
        let helps = |&index: &u32| {
            let (variable, rate) = (&variables[index as usize], row.values[index as usize] * excess.signum());
            let room =
                if rate > 0.0 { variable.upper - variable.value } else { variable.value - variable.lower };
            // The bits of floats that are not negative compare as the floats do, and here in reverse.
            let key = || !(variable.reduced / rate).max(f64::MIN_POSITIVE).to_bits();
            (variable.place == NONBASIC && room > 0.0 && rate.abs() > LEAST_PIVOT).then(|| (key(), index))
        };
        self.breakpoints.clear();
        self.breakpoints.extend(row.places.iter().filter_map(helps));
        let mut heap = BinaryHeap::from(std::mem::take(&mut self.breakpoints));
        let rate = |index: u32| row.values[index as usize].abs();
        let (mut left, mut steadiest, mut entering) = (excess.abs(), None, None);
        while let Some((key, index)) = heap.pop() {
            let Variable { lower, upper, .. } = variables[index as usize];
            left -= rate(index) * (upper - lower);
            steadiest = steadiest.filter(|&other| rate(other) > 30.0 * rate(index)).or(Some(index));
            if left <= PRIMAL_TOLERANCE {
                entering = Some((f64::from_bits(!key) + LEVEL / rate(index), index));
                break;
            }
        }
        let chosen = entering.map(|(reach, mut index)| {
            while let Some((_, other)) = heap.pop().filter(|&(key, _)| f64::from_bits(!key) <= reach) {
                index = if rate(other) > rate(index) { other } else { index };
            }
            // A shorter step is better than a tiny pivot.
            steadiest.filter(|&other| rate(other) > 1e4 * rate(index)).unwrap_or(index) as usize
        });
        self.breakpoints = heap.into_vec();
        chosen
    }

    fn exchange(&mut self, place: usize, entering: usize, leaves_up: bool) {
        let [mut column, mut overlaps] = std::mem::take(&mut self.scratch);
        self.spread(entering, &mut column);
        overlaps.clone_from(&self.mix);
        let Some(factor) = &mut self.factor else { return };
        factor.solve(&mut column);
        factor.solve(&mut overlaps);
        self.work += 2 * factor.size() + 4 * column.len();
        let (pivot, by_row) = (column[place], self.pivot_row.values[entering]);
        let dual_step = self.variables[entering].reduced / by_row;
        let leaving = self.basis[place] as usize;
        for at in 0..self.pivot_row.places.len() {
            let index = self.pivot_row.places[at] as usize;
            let (mut after, change) = (self.variables[index], dual_step * self.pivot_row.values[index]);
            if after.place == NONBASIC && index != entering {
                after.reduced -= change;
                self.move_to(index, after.rest());
                self.variables[index].reduced = after.reduced;
            }
        }
        self.make_up();
        let Variable { lower, upper, value, .. } = self.variables[leaving];
        let bound = if leaves_up { upper } else { lower };
        let primal_step = (value - bound) / by_row;
        let weight = self.mix.iter().map(|entry| entry * entry).sum::<f64>();
        for (at, &entry) in column.iter().enumerate().filter(|(_, entry)| **entry != 0.0) {
            self.variables[self.basis[at] as usize].value -= primal_step * entry;
            let ratio = entry / by_row;
            self.weights[at] = (self.weights[at] + ratio * (ratio * weight - 2.0 * overlaps[at])).max(1e-4);
        }
        self.weights[place] = (weight / (by_row * by_row)).max(1e-4);
        self.variables[leaving] =
            Variable { lower, upper, value: bound, reduced: -dual_step, place: NONBASIC };
        let entered = &mut self.variables[entering];
        self.objective += entered.reduced * primal_step;
        (entered.value, entered.reduced, entered.place) = (entered.value + primal_step, 0.0, place as u32);
        self.basis[place] = entering as u32;
        // Two ways to one number that disagree mean that rounding errors have grown.
        match self.factor.as_mut().filter(|_| (pivot - by_row).abs() <= 1e-7 * pivot.abs()) {
            Some(factor) => factor.replace(place, &column),
            None => self.factor = None,
        }
        self.scratch = [column, overlaps];
    }
}
