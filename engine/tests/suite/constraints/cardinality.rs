use arcwise::constraints::Cardinality;
use arcwise::testing::Consistency;
use arcwise::{IntSet, IntVar, Model};

use super::seeded::{Dice, count_and_guesses, occurs, sharp};

#[test]
fn values_may_be_repeated_missing_or_out_of_reach() {
    for (length, values) in [(0, [0, 1, 2]), (4, [0, 1, 2]), (4, [1, 0, 1]), (3, [2, i64::MAX, i64::MIN])] {
        let post = |model: &mut Model, x: &[IntVar]| {
            model.post(Cardinality::new(&x[3..], values.into_iter().zip(x.to_vec())));
        };
        let counted = |x: &[i64]| (0..3).all(|at| occurs(&x[3..], values[at]) == x[at]);
        sharp(vec![-1..=3; 3].into_iter().chain(vec![0..=2; length]), Consistency::Forward)
            .check(post, counted)
            .unwrap();
    }
}

#[test]
fn variables_are_domain_consistent_with_the_bounds_of_the_counts() {
    for (seed, step) in (0..).zip([1, 1, 1, 1, 1, 1, 3, 31, 1000, 1 << 50]) {
        let mut dice = Dice::new(seed);
        let quota = |value: i64| {
            let least = dice.below(3) as i64;
            (value * step, least..=least + dice.below(2) as i64)
        };
        let quotas = [-1, 0, 1].map(quota);
        let post = |model: &mut Model, x: &[IntVar]| {
            let counts = quotas.clone().map(|(value, quota)| (value, model.int_var(quota)));
            model.post(Cardinality::new(x, counts));
        };
        let values: IntSet = (-1..=1).map(|value| value * step).chain((seed % 2 == 1).then_some(2)).collect();
        sharp(vec![values; 5], Consistency::Domain)
            .seed(seed)
            .check(post, |x| quotas.iter().all(|(value, quota)| quota.contains(&occurs(x, *value))))
            .unwrap();
    }
}

#[test]
fn a_staircase_of_many_values_needs_no_guess() {
    for (values, step) in [(62, 1), (64, 1), (300, 1), (70, 2)] {
        let mut model = Model::new();
        let vars: Vec<_> =
            (0..2 * values).map(|at| model.int_var(IntVar::MIN..=step * (values - 1 - at / 2))).collect();
        let twice = model.constant(2);
        model.post(Cardinality::new(vars, (0..values).map(|value| (step * value, twice))));
        assert_eq!(count_and_guesses(&model), (1, 0));
    }
}
