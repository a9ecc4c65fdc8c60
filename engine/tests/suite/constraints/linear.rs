use arcwise::testing::Consistency::{self, Bounds, Checking, Domain, Forward};
use arcwise::testing::Harness;
use arcwise::{IntSet, IntVar, LinearExpr, Model};

use super::reified::{check_all_forms, sets};

const MAX: i64 = IntVar::MAX;

fn dot(weights: &[i64], values: &[i64]) -> i128 {
    weights.iter().zip(values).map(|(&weight, &value)| i128::from(weight) * i128::from(value)).sum()
}

/// Checks every relation between a weighted sum and `bound`.
fn check(domains: &[IntSet], weights: &[i64], bound: i64, equality: [Consistency; 2]) {
    let sum = |x: &[IntVar]| LinearExpr::weighted(weights.iter().copied(), x);
    let order = |x: &[i64]| dot(weights, x).cmp(&bound.into());
    check_all_forms(domains, [Domain; 2], |x| sum(x).le(bound), |x| order(x).is_le());
    check_all_forms(domains, [Domain; 2], |x| sum(x).gt(bound), |x| order(x).is_gt());
    check_all_forms(domains, equality, |x| sum(x).eq(bound), |x| order(x).is_eq());
    check_all_forms(domains, [Domain, equality[1]], |x| sum(x).ne(bound), |x| order(x).is_ne());
}

#[test]
fn no_variable_and_one() {
    for bound in [-1, 0, 1] {
        check(&[], &[], bound, [Domain; 2]);
    }
    for (weight, bound) in [(3, 6), (3, -7), (-2, 3), (0, 0), (1, i64::MAX), (1, i64::MIN)] {
        check(&sets([-4..=4]), &[weight], bound, [Domain; 2]);
    }
}

#[test]
fn two_variables() {
    check(&sets([-3..=4, -2..=5]), &[1, -1], 2, [Domain; 2]);
    check(&sets([-3..=4, -2..=5]), &[-2, -2], -4, [Domain; 2]);
    check(&sets([-3..=4, -2..=5]), &[2, 4], 3, [Domain; 2]);
    check(&sets([-5..=6, -4..=5]), &[3, -2], 1, [Forward, Checking]);
    let sparse = IntSet::from([-9000, -70, 0, 1, 63, 64, 200, 1 << 40]);
    check(&[sparse.clone(), sparse], &[1, -1], 0, [Domain; 2]);
}

#[test]
fn longer_sums() {
    check(&sets([-2..=3, 0..=4, -3..=1]), &[1, 1, -1], 3, [Bounds, Checking]);
    check(&sets([-2..=3, 0..=4, -3..=1]), &[5, -3, 2], -4, [Forward, Checking]);
    check(&vec![IntSet::from(0..=1); 7], &[1; 7], 3, [Domain, Checking]);
    check(&vec![IntSet::from(0..=1); 4], &[1, 2, -1, 3], 5, [Forward, Checking]);
    check(&vec![IntSet::from(-1..=1); 6], &[1, -2, 3, 7, -1, 4], 2, [Forward, Checking]);
}

#[test]
fn sums_beyond_64_bits() {
    let huge = vec![IntSet::from([-MAX, 1 - MAX, -1, 0, 1, MAX - 1, MAX]); 3];
    check(&huge[..2], &[1, -1], 1, [Forward, Checking]);
    check(&huge[..2], &[1, 1], 2 * MAX - 1, [Forward, Checking]);
    check(&huge, &[1, 1, -1], MAX, [Forward, Checking]);
    check(&huge, &[1 << 40, -(1 << 40), 1], 1, [Forward, Checking]);
    check(&sets([-2..=2, -2..=2, -2..=2]), &[MAX, 1 - MAX, 1], 0, [Forward, Checking]);
}

#[test]
fn domain_consistent_equations() {
    let index = |x: &[IntVar]| (4 * x[0] + x[1]).eq(x[2]).domain_consistent();
    check_all_forms(&sets([0..=3, 1..=4, 0..=17]), [Domain, Checking], index, |x| 4 * x[0] + x[1] == x[2]);
    let scaled = |x: &[IntVar]| (3 * x[0]).eq(2 * x[1] - 1).domain_consistent();
    check_all_forms(&sets([-6..=6, -9..=9]), [Domain, Checking], scaled, |x| 3 * x[0] == 2 * x[1] - 1);
}

#[test]
fn operators_mean_what_they_do_on_numbers() {
    let harness = Harness::new([-3..=3, -3..=3, -3..=3]);
    let post = |model: &mut Model, x: &[IntVar]| {
        let positive = model.reify(x[0].ge(1));
        let mut sum: LinearExpr = x.iter().sum();
        sum -= 2 * (x[0] - x[1] * 3) + (1 - x[2]);
        let named = model.define(-sum + positive * 4 - (!positive + 1));
        model.post(named.lt(5 - (x[1] + x[1])));
    };
    let holds = |x: &[i64]| {
        let (sum, positive) =
            (x[0] + x[1] + x[2] - (2 * (x[0] - x[1] * 3) + (1 - x[2])), i64::from(x[0] >= 1));
        -sum + positive * 4 - (2 - positive) < 5 - 2 * x[1]
    };
    harness.check(post, holds).unwrap();
}

#[test]
fn an_expression_can_be_the_objective() {
    let mut model = Model::new();
    let (x, y) = (model.int_var(0..=10), model.int_var(0..=10));
    model.post((3 * x + 5 * y).le(22));
    model.maximize(4 * x + 7 * y + 1);
    assert_eq!(model.solver().unwrap().solve().unwrap().unwrap().objective(), Some(31));
}

#[test]
fn mistakes_say_what_to_change() {
    let error = |build: fn(&mut Model, IntVar)| {
        let mut model = Model::new();
        let x = model.int_var(-MAX..=MAX);
        build(&mut model, x);
        let error = model.check().unwrap_err();
        assert_eq!(error.location().unwrap().file(), file!());
        error.message().to_owned()
    };
    assert!(error(|model, x| model.post((x * i64::MAX * 2).le(0))).contains("smaller weights"));
    assert!(error(|model, x| model.post((x * i64::MAX + x).le(0))).contains("smaller weights"));
    assert!(error(|model, x| model.minimize(2 * x)).contains("smaller bounds"));
    assert!(
        error(|model, x| model.post(LinearExpr::weighted([1, 2, 3], [x]).eq(0))).contains("3 weights for 1")
    );
    assert!(error(|model, x| model.post(x.eq(Model::new().int_var(0..=1)))).contains("another model"));
}
