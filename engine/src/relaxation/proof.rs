//! One exact inequality from the simplex's multipliers, and what follows from it.

use super::pool::Pool;
use super::program::Column;
use crate::domains::{Conflict, Domains};
use crate::variables::{Atom, IntVar};

/// The bits of the largest multiplier, and of the cost's. A row's terms have 50, which leaves room
/// for a great many rows.
const MULTIPLIER_BITS: i32 = 45;
const COST_BITS: i32 = 40;

/// In every solution, `scale` × cost ≥ `constant` + the sum of the weights times their columns.
#[derive(Clone, Default)]
pub(super) struct Proof {
    cost: Option<(i128, IntVar)>,
    weights: Vec<i128>,
    constant: i128,
    /// What each bound that was not there at the root adds to the right side.
    premises: Vec<(i128, Atom)>,
}

impl Proof {
    /// From the objective and the current multipliers. Returns the work.
    pub fn bound_cost(&mut self, pool: &Pool) -> usize {
        let multipliers = (0..).map(|row| pool.simplex.multiplier(row) * pool.cost_scale);
        self.clear(pool);
        let Some(objective) = &pool.program.objective else { return 0 };
        let bits = (MULTIPLIER_BITS - largest_bits(pool, multipliers.clone())).min(COST_BITS);
        if bits < 0 {
            return 0;
        }
        self.cost = Some((1 << bits, objective.cost));
        self.constant = i128::from(objective.constant) << bits;
        objective
            .terms
            .iter()
            .for_each(|&(column, weight)| self.weights[column as usize] = i128::from(weight) << bits);
        objective.terms.len() + self.add_rows(pool, multipliers, bits)
    }

    /// From the multipliers by which the simplex has found no solution. Returns the work.
    pub fn refute(&mut self, pool: &Pool) -> usize {
        let multipliers = pool.simplex.ray().iter().copied();
        self.clear(pool);
        self.add_rows(pool, multipliers.clone(), MULTIPLIER_BITS - largest_bits(pool, multipliers))
    }

    fn clear(&mut self, pool: &Pool) {
        self.weights.clear();
        self.weights.resize(pool.values.len(), 0);
        (self.cost, self.constant) = (None, 0);
    }

    fn add_rows(&mut self, pool: &Pool, multipliers: impl Iterator<Item = f64>, bits: i32) -> usize {
        let (unit, mut work) = (2f64.powi(bits), 3 * self.weights.len());
        for (row, multiplier) in pool.active_rows().zip(multipliers) {
            // The cast gives 0 for what is not a number.
            let times = i128::from(
                ((multiplier / row.scale * unit) as i64).clamp(-1 << MULTIPLIER_BITS, 1 << MULTIPLIER_BITS),
            );
            if times != 0 {
                self.constant += times * i128::from(row.range[usize::from(times < 0)]);
                row.terms.iter().for_each(|&(column, weight)| {
                    self.weights[column as usize] -= times * i128::from(weight)
                });
                work += row.terms.len();
            }
        }
        work
    }

    /// Narrows `domains`, in which the columns have these `bounds`, and says whether it did. The cost
    /// is raised only `at_root`, where that tells the user something.
    pub fn apply(
        &mut self,
        columns: &[Column],
        [root, bounds]: [&[[i64; 2]]; 2],
        at_root: bool,
        domains: &mut Domains,
    ) -> Result<bool, Conflict> {
        let mut least = self.constant;
        self.premises.clear();
        for (place, &weight) in self.weights.iter().enumerate().filter(|(_, weight)| **weight != 0) {
            let (end, column) = (usize::from(weight < 0), columns[place]);
            let (bound, at_first) = (bounds[place][end], root[place][end]);
            least += weight * i128::from(bound);
            if bound != at_first {
                let atom = if weight > 0 { column.at_least(bound) } else { column.at_most(bound) };
                self.premises.push((weight * i128::from(bound - at_first), atom));
            }
        }
        let slack = self.cost.map_or(0, |(scale, cost)| scale * i128::from(domains.max(cost))) - least;
        if slack < 0 {
            self.explain(-slack - 1, domains);
            return Err(Conflict);
        }
        let (mut narrowings, mut spare) = (Vec::new(), i128::MAX);
        for ((&weight, &[min, max]), column) in self.weights.iter().zip(bounds).zip(columns) {
            if min < max && weight.abs() * i128::from(max - min) > slack {
                let room = if max - min == 1 { 0 } else { (slack / weight.abs()) as i64 };
                spare = spare.min(weight.abs() * i128::from(room + 1) - slack - 1);
                narrowings.push(if weight > 0 {
                    column.at_most(min + room)
                } else {
                    column.at_least(max - room)
                });
            }
        }
        if let Some((scale, cost)) =
            self.cost.filter(|&(scale, cost)| at_root && least > scale * i128::from(domains.min(cost)))
        {
            narrowings.push(cost.at_least(-(-least).div_euclid(scale) as i64));
            spare = 0;
        }
        if !narrowings.is_empty() {
            self.explain(spare, domains);
        }
        narrowings.iter().try_for_each(|&atom| domains.enforce(atom).map(drop))?;
        Ok(!narrowings.is_empty())
    }

    /// Gives the reason, less the premises that together add no more than is to `spare`.
    fn explain(&mut self, mut spare: i128, domains: &mut Domains) {
        self.premises.sort_unstable_by_key(|premise| premise.0);
        let needed = self.premises.iter().skip_while(|premise| {
            spare -= premise.0;
            spare >= 0
        });
        domains.because(|domains, atoms| {
            atoms.extend(needed.map(|premise| premise.1));
            atoms.extend(self.cost.map(|(_, cost)| cost.at_most(domains.max(cost))));
        });
    }
}

fn largest_bits(pool: &Pool, multipliers: impl Iterator<Item = f64>) -> i32 {
    let sizes = pool.active_rows().zip(multipliers).map(|(row, multiplier)| multiplier.abs() / row.scale);
    // Read off the float, as a logarithm may round differently from one machine to the next.
    (sizes.fold(1e-30, f64::max).to_bits() >> 52) as i32 - 1022
}
