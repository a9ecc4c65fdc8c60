//! Mixed-integer rounding, in exact arithmetic. On one row it gives cover cuts and their kin, and on
//! a row of the tableau Gomory's.

use crate::relaxation::pool::Pool;
use crate::relaxation::program::Row;
use crate::relaxation::sum::Sum;

/// The weight that a tableau row gives its own column.
const UNIT: i128 = 1 << 34;
/// The steps into which a whole one is divided in a cut.
const STEPS: i128 = 1 << 10;
/// The least distance by which a cut must part the solution from what is left.
const LEAST_DEPTH: f64 = 0.005;
const MOST_TABLEAU_ROWS: usize = 40;
const MOST_DIVISORS: usize = 6;
const MOST_CUTS: usize = 20;

/// A column, or the sum of a row, as its distance from the nearer of its bounds.
struct Distance<'a> {
    weight: i128,
    value: f64,
    span: i64,
    /// The distance is this sign times what it measures, less the bound.
    sign: i128,
    bound: i64,
    of: Result<u32, &'a Row>,
}

/// The weights times the distances add up to at most the limit.
#[derive(Default)]
struct Base<'a> {
    distances: Vec<Distance<'a>>,
    limit: i128,
}

impl<'a> Base<'a> {
    fn add(&mut self, weight: i128, value: f64, [min, max]: [i64; 2], of: Result<u32, &'a Row>) {
        let (sign, bound) = if 2.0 * value <= (min + max) as f64 { (1, min) } else { (-1, max) };
        self.limit -= weight * i128::from(bound);
        if min < max && weight != 0 {
            let value = (value - bound as f64).abs();
            self.distances.push(Distance { weight: sign * weight, value, span: max - min, sign, bound, of });
        }
    }

    /// Drops what rounding errors have left on columns that should have no weight.
    fn drop_noise(&mut self) {
        self.distances.retain(|distance| {
            let most = distance.weight * i128::from(distance.span);
            let is_noise = most.abs() < UNIT >> 16;
            self.limit -= if is_noise { most.min(0) } else { 0 };
            !is_noise
        });
    }

    /// The weights after rounding by `divisor`, and the limit.
    fn rounded(&self, divisor: i128) -> Option<(Vec<i128>, i128)> {
        let rest = self.limit.rem_euclid(divisor);
        if !(divisor / 50..divisor - divisor / 50).contains(&rest) || rest == 0 {
            return None;
        }
        // Rounding a weight down only weakens the cut.
        let round = |weight: i128| {
            weight.div_euclid(divisor) * STEPS
                + (weight.rem_euclid(divisor) - rest).max(0) * STEPS / (divisor - rest)
        };
        Some((
            self.distances.iter().map(|distance| round(distance.weight)).collect(),
            self.limit.div_euclid(divisor) * STEPS,
        ))
    }

    fn best_cut(&self, divisors: impl Iterator<Item = i128>, root: &[[i64; 2]]) -> Option<Row> {
        let depth = |(weights, limit): &(Vec<i128>, i128)| {
            let excess =
                weights.iter().zip(&self.distances).map(|(&weight, distance)| weight as f64 * distance.value);
            (excess.sum::<f64>() - *limit as f64)
                / weights.iter().map(|&weight| (weight as f64).powi(2)).sum::<f64>().sqrt().max(1.0)
        };
        let cuts = divisors.filter_map(|divisor| self.rounded(divisor)).map(|cut| (depth(&cut), cut));
        let (_, (weights, limit)) = cuts.filter(|cut| cut.0 > 0.0).max_by(|a, b| a.0.total_cmp(&b.0))?;
        let mut sum = Sum::constant(-limit);
        for (weight, distance) in weights.into_iter().zip(&self.distances) {
            let terms = match distance.of {
                Ok(column) => vec![(column, 1)],
                Err(row) => row.terms.iter().map(|&(column, weight)| (column, weight.into())).collect(),
            };
            sum.add(weight * distance.sign, &Sum { terms, ..Sum::constant(-distance.bound) });
        }
        Row::at_most_zero(sum, root)
    }
}

/// The columns must have their `root` bounds.
pub(in crate::relaxation) fn rounding_cuts(pool: &mut Pool, root: &[[i64; 2]]) -> Vec<Row> {
    let mut work = 0;
    let mut cuts: Vec<_> =
        pool.active_rows().filter_map(|row| from_row(row, &pool.values, root, &mut work)).collect();
    let mut fractional: Vec<_> =
        (0..root.len()).map(|column| ((pool.values[column].rem_euclid(1.0) - 0.5).abs(), column)).collect();
    fractional.retain(|column| column.0 < 0.47);
    fractional.sort_by(|a, b| a.0.total_cmp(&b.0));
    for &(_, column) in fractional.iter().take(MOST_TABLEAU_ROWS) {
        let multipliers = pool.simplex.isolate(column).map(<[_]>::to_vec);
        cuts.extend(multipliers.and_then(|multipliers| from_tableau(&multipliers, pool, root, &mut work)));
    }
    pool.simplex.work += work;
    // A dense cut slows every step of the simplex.
    let longest = 120 + root.len() / 10;
    let ranked = cuts.into_iter().map(|cut| (cut.violation(&pool.values) / cut.length(), cut));
    let mut ranked: Vec<_> =
        ranked.filter(|(depth, cut)| *depth > LEAST_DEPTH && cut.terms.len() <= longest).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.dedup_by(|a, b| a.1.terms == b.1.terms);
    ranked.into_iter().take(MOST_CUTS).map(|(_, cut)| cut).collect()
}

fn from_row(row: &Row, values: &[f64], root: &[[i64; 2]], work: &mut usize) -> Option<Row> {
    if row.scale == 1.0 {
        return None;
    }
    let activity = row.activity(values);
    let (sign, limit) = if 2.0 * activity >= (row.range[0] + row.range[1]) as f64 {
        (1, row.range[1])
    } else {
        (-1, -row.range[0])
    };
    let mut base = Base { limit: limit.into(), ..Base::default() };
    for &(column, weight) in &row.terms {
        base.add((sign * weight).into(), values[column as usize], root[column as usize], Ok(column));
    }
    let inner =
        base.distances.iter().filter(|distance| distance.value > 1e-3).map(|distance| distance.weight.abs());
    let divisors: Vec<_> =
        inner.take(MOST_DIVISORS).chain([row.scale as i128]).flat_map(|size| [size, size / 2]).collect();
    *work += row.terms.len() * (8 + 12 * divisors.len());
    base.best_cut(divisors.into_iter().filter(|&divisor| divisor > 1), root)
}

/// Any multiples of "a row's terms less its sum" add up to 0, so the multipliers need not be exact.
fn from_tableau(multipliers: &[f64], pool: &Pool, root: &[[i64; 2]], work: &mut usize) -> Option<Row> {
    let (mut base, mut weights) = (Base::default(), vec![0; root.len()]);
    for (row, multiplier) in pool.active_rows().zip(multipliers) {
        let times = multiplier / row.scale * UNIT as f64;
        if times.abs() >= (UNIT << 12) as f64 {
            return None;
        } else if times.abs() >= 1.0 {
            let times = times.round() as i128;
            row.terms
                .iter()
                .for_each(|&(column, weight)| weights[column as usize] += times * i128::from(weight));
            base.add(-times, row.activity(&pool.values), row.range, Err(row));
            *work += 8 * row.terms.len();
        }
    }
    for (column, &weight) in (0..).zip(&weights).filter(|(_, weight)| **weight != 0) {
        base.add(weight, pool.values[column as usize], root[column as usize], Ok(column));
    }
    base.drop_noise();
    *work += root.len() + 60 * base.distances.len();
    base.best_cut([UNIT, UNIT / 2].into_iter(), root)
}
