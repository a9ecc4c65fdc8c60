use arcwise::constraints::{AtMostOne, ExactlyOne};
use arcwise::testing::Consistency;
use arcwise::{IntVar, Model};

use super::seeded::{occurs, sharp};

#[test]
fn one_of_some_atoms_is_domain_consistent() {
    let ones = |x: &[IntVar]| Vec::from_iter(x.iter().map(|var| var.is(1)));
    for (length, values) in [(0, 0..=1), (1, 0..=2), (4, 0..=2), (10, 0..=1), (7, 0..=2)] {
        let harness = sharp(vec![values; length], Consistency::Domain);
        harness.check(|model, x| model.post(AtMostOne::new(ones(x))), |x| occurs(x, 1) <= 1).unwrap();
        harness.check(|model, x| model.post(ExactlyOne::new(ones(x))), |x| occurs(x, 1) == 1).unwrap();
    }
}

#[test]
fn atoms_may_share_a_variable() {
    let post = |model: &mut Model, x: &[IntVar]| {
        model.post(ExactlyOne::new(x.iter().flat_map(|var| [var.at_most(0), var.is(3), var.at_least(3)])));
    };
    let worth = |value: &i64| [1, 0, 0, 2, 1][*value as usize];
    sharp(vec![0..=4; 3], Consistency::Checking)
        .check(post, |x| x.iter().map(worth).sum::<i32>() == 1)
        .unwrap();
}
