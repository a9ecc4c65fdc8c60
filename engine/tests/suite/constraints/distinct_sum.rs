use std::collections::HashSet;

use arcwise::IntSet;
use arcwise::constraints::DistinctSum;
use arcwise::testing::{Consistency, Harness};

fn check(harness: &Harness, total: i64) {
    let holds =
        |x: &[i64]| x.iter().sum::<i64>() == total && x.iter().collect::<HashSet<_>>().len() == x.len();
    harness.check(|model, x| model.post(DistinctSum::new(x, total)), holds).unwrap();
}

#[test]
fn few_values_are_domain_consistent() {
    for (count, total) in [(0, 0), (0, 1), (1, 3), (2, 4), (3, -3), (3, 4), (4, 6), (4, 99)] {
        check(&Harness::new(vec![-2..=4; count]).claims(Consistency::Domain), total);
    }
}

#[test]
fn values_far_apart_keep_their_solutions() {
    check(&Harness::new(vec![IntSet::from([-500, 0, 1, 2, 250, 501]); 3]), 2);
}
