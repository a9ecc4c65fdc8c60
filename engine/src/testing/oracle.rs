use super::{Fault, Violation};
use crate::IntSet;

const MAX_ASSIGNMENTS: u64 = 1_000_000;

/// Every solution, found by trying every assignment.
pub(super) struct Oracle(Vec<Vec<i64>>);

impl Oracle {
    /// With `fill_holes`, the integers between a domain's values are tried too.
    pub fn new(
        domains: &[IntSet],
        fill_holes: bool,
        accepts: impl Fn(&[i64]) -> bool,
    ) -> Result<Self, Violation> {
        let filled = |set: &IntSet| {
            set.bounds().filter(|_| fill_holes).map_or_else(|| set.clone(), |(min, max)| (min..=max).into())
        };
        let domains: Vec<IntSet> = domains.iter().map(filled).collect();
        let total = domains.iter().fold(1, |total: u64, set| total.saturating_mul(set.len()));
        if !(1..=MAX_ASSIGNMENTS).contains(&total) {
            let case =
                format!("the domains have {total} assignments; brute force takes 1 to {MAX_ASSIGNMENTS}");
            return Err(Violation::new(Fault::Unusable, case));
        }
        let domains: Vec<Vec<i64>> = domains.iter().map(|set| set.iter().collect()).collect();
        let assignment = |mut rank: usize| -> Vec<i64> {
            let digit = |values: &Vec<i64>| {
                let value = values[rank % values.len()];
                rank /= values.len();
                value
            };
            domains.iter().map(digit).collect()
        };
        Ok(Self((0..total as usize).map(assignment).filter(|tuple| accepts(tuple)).collect()))
    }

    pub fn solutions(&self) -> impl Iterator<Item = &[i64]> {
        self.0.iter().map(Vec::as_slice)
    }
}
