use std::collections::BTreeSet;

use arcwise::constraints::{AtMostOne, DistinctCount, ExactlyOne};
use arcwise::testing::Consistency;
use arcwise::{IntSet, IntVar, Model};

use super::seeded::{count_and_guesses, occurs, sharp, solution_count};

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

fn distinct(x: &[i64]) -> i64 {
    BTreeSet::from_iter(x).len() as i64
}

#[test]
fn distinct_values_are_counted() {
    for (length, values) in
        [(0, IntSet::from([0])), (1, (0..=2).into()), (5, (0..=3).into()), (4, [-70, 0, 1, 3, 99].into())]
    {
        let domains = [(-1..=5).into()].into_iter().chain(vec![values; length]);
        sharp(domains, Consistency::Forward)
            .check(|model, x| model.post(DistinctCount::new(&x[1..], x[0])), |x| distinct(&x[1..]) == x[0])
            .unwrap();
    }
}

/// A huge domain leaves the values without their Booleans, so that the propagators work alone.
#[test]
fn distinct_values_are_counted_in_huge_domains() {
    let post = |model: &mut Model, x: &[IntVar]| {
        let far = model.int_var(IntVar::MIN..=IntVar::MAX);
        model.post(far.is(1 << 40));
        model.post(DistinctCount::new(x[1..].iter().chain([&far]), x[0] + 1));
    };
    sharp([0..=6, 0..=2, 0..=4, 1..=3, 2..=5, 0..=5], Consistency::Forward)
        .rounds(200)
        .check(post, |x| distinct(&x[1..]) == x[0])
        .unwrap();
}

#[test]
fn a_count_out_of_reach_is_refuted_without_search() {
    let crowded = [vec![0..=9; 20], vec![0..=99; 20]].concat();
    let apart = Vec::from_iter((0..40).map(|at| 10 * at..=10 * at + 15));
    for (domains, count) in [(crowded, 31), (apart, 19)] {
        let mut model = Model::new();
        let vars = Vec::from_iter(domains.into_iter().map(|values| model.int_var(values)));
        model.post(DistinctCount::new(vars, count));
        assert_eq!(count_and_guesses(&model), (0, 0));
    }
}

#[test]
fn the_booleans_of_a_count_do_not_multiply_solutions() {
    let mut model = Model::new();
    let (dice, pair) = (model.int_vars(3, 1..=6), model.bool_var());
    model.post(arcwise::constraints::When::new([pair], DistinctCount::new(dice, 2)));
    assert_eq!(solution_count(&model), 216 + 90);
}
