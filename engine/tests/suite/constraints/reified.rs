//! Checking the reified forms of a constraint.

use std::ops::RangeInclusive;

use arcwise::constraints::Reifiable;
use arcwise::testing::{Consistency, Harness};
use arcwise::{IntSet, IntVar};

pub fn sets<const N: usize>(ranges: [RangeInclusive<i64>; N]) -> Vec<IntSet> {
    ranges.into_iter().map(IntSet::from).collect()
}

/// Checks a constraint by itself, and then half and fully reified by each kind of atom.
pub fn check_all_forms<C: Reifiable>(
    domains: &[IntSet],
    [plain, reified]: [Consistency; 2],
    make: impl Fn(&[IntVar]) -> C,
    holds: impl Fn(&[i64]) -> bool,
) {
    let harness =
        |domains, claim| Harness::new::<IntSet>(domains).claims(claim).claims_sharp_explanations().rounds(24);
    harness(domains.to_vec(), plain).check(|model, x| model.post(make(x)), &holds).unwrap();
    let with = |flag: RangeInclusive<i64>| harness([&[flag.into()], domains].concat(), reified);
    with(0..=1)
        .check(|model, x| model.post(x[0].at_least(1).implies(make(&x[1..]))), |x| x[0] < 1 || holds(&x[1..]))
        .unwrap();
    with(0..=2)
        .check(|model, x| model.post(x[0].is(1).iff(make(&x[1..]))), |x| (x[0] == 1) == holds(&x[1..]))
        .unwrap();
}
