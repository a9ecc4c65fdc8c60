//! Duality is the oracle: a feasible point and multipliers of equal value prove each other optimal.

use super::sparse::Sparse;
use super::{Simplex, Step};
use crate::random::Random;

struct Case {
    costs: Vec<f64>,
    bounds: Vec<(f64, f64)>,
    rows: Vec<(Sparse, f64, f64)>,
}

impl Case {
    /// The least that `costs` less the multiples of the rows can come to, plus those multiples.
    fn dual_bound(&self, mut costs: Vec<f64>, multipliers: impl Iterator<Item = f64>) -> f64 {
        let mut bound = 0.0;
        for ((terms, lower, upper), multiplier) in self.rows.iter().zip(multipliers) {
            terms.iter().for_each(|&(column, weight)| costs[column as usize] -= multiplier * weight);
            bound += (multiplier * lower).min(multiplier * upper);
        }
        bound
            + costs
                .iter()
                .zip(&self.bounds)
                .map(|(cost, ends)| (cost * ends.0).min(cost * ends.1))
                .sum::<f64>()
    }

    /// Whether it has a solution.
    fn solve_and_check(&self, simplex: &mut Simplex) -> bool {
        let end = (0..10_000).map(|_| simplex.step()).find(|&step| step != Step::Taken).expect("it ends");
        if end == Step::Infeasible {
            assert!(self.dual_bound(vec![0.0; self.costs.len()], simplex.ray().iter().copied()) > 1e-9);
            return false;
        }
        let is_within = |value: f64, lower: f64, upper: f64| lower - 1e-6 <= value && value <= upper + 1e-6;
        for (column, &(lower, upper)) in self.bounds.iter().enumerate() {
            assert!(is_within(simplex.value(column), lower, upper));
        }
        for (terms, lower, upper) in &self.rows {
            let sum = terms.iter().map(|&(column, weight)| weight * simplex.value(column as usize)).sum();
            assert!(is_within(sum, *lower, *upper));
        }
        let cost: f64 =
            self.costs.iter().enumerate().map(|(column, cost)| cost * simplex.value(column)).sum();
        let bound =
            self.dual_bound(self.costs.clone(), (0..self.rows.len()).map(|row| simplex.multiplier(row)));
        assert!((cost - bound).abs() < 1e-6 && (cost - simplex.objective()).abs() < 1e-6, "{cost} {bound}");
        true
    }
}

#[test]
fn every_verdict_has_its_certificate_while_rows_and_bounds_change() {
    let (mut random, mut verdicts) = (Random::new(1), [0; 2]);
    let mut draw = |from: i64, to: i64| (from + random.below((to - from + 1) as u64) as i64) as f64;
    for _ in 0..200 {
        let width = draw(1, 40) as usize;
        let costs: Vec<_> = (0..width).map(|_| draw(-900, 900) / 97.0).collect();
        let mut simplex = Simplex::new(costs.clone());
        let mut case = Case { costs, bounds: vec![(-2.0, 3.0); width], rows: Vec::new() };
        (0..width).for_each(|column| simplex.set_bounds(column, -2.0, 3.0));
        for round in 0..40 {
            let terms = (0..width as u32).map(|column| (column, draw(-4, 4) * draw(0, 1)));
            let terms: Vec<_> = terms.filter(|term| term.1 != 0.0).collect();
            let lower = draw(-12, 1);
            let upper = lower + draw(0, 25);
            simplex.add_row(terms.clone(), lower, upper);
            case.rows.push((terms, lower, upper));
            case.solve_and_check(&mut simplex);
            let (column, lower) = (draw(0, width as i64 - 1) as usize, draw(-2, 1));
            case.bounds[column] = (lower, lower + draw(0, 4));
            simplex.set_bounds(column, lower, case.bounds[column].1);
            verdicts[usize::from(case.solve_and_check(&mut simplex))] += 1;
            if round % 8 == 7 {
                let kept: Vec<_> = (0..case.rows.len()).map(|row| !simplex.is_slack(row)).collect();
                simplex.retain_rows(&kept);
                let mut kept = kept.into_iter();
                case.rows.retain(|_| kept.next() == Some(true));
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 500), "{verdicts:?}");
}
