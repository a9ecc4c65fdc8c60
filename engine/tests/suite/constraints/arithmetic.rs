use arcwise::constraints::{Absolute, Maximum, Minimum, Power, Product, Quotient, Remainder};
use arcwise::testing::Consistency::{self, Bounds, Checking};
use arcwise::testing::Harness;
use arcwise::{Constraint, IntSet, IntVar, Model};

const MAX: i64 = IntVar::MAX;

fn harness<D: Into<IntSet>>(domains: impl IntoIterator<Item = D>, claim: Consistency) -> Harness {
    Harness::new(domains).claims(claim).claims_sharp_explanations()
}

/// Checks `x ∘ y = z` on small values of both signs, with each fixed `y`, and on huge values.
fn check<C: Constraint>(
    new: fn(IntVar, IntVar, IntVar) -> C,
    [general, with_fixed_y]: [Consistency; 2],
    result: fn(i64, i64) -> Option<i64>,
) {
    let huge =
        IntSet::from([-MAX, -(1 << 31), -2, -1, 0, 1, 2, 61, 62, 63, (1 << 31) - 1, 1 << 61, MAX - 1, MAX]);
    let fixed = (-3..=3).map(|y| harness([-11..=12, y..=y, -9..=9], with_fixed_y));
    let others = [
        harness([-7..=7, -4..=4, -9..=9], general).rounds(200),
        harness([0..=14, 0..=5, 0..=12], general),
        harness(vec![huge; 3], Checking),
    ];
    for harness in fixed.chain(others) {
        harness
            .check(|model, x| model.post(new(x[0], x[1], x[2])), |x| result(x[0], x[1]) == Some(x[2]))
            .unwrap();
    }
}

#[test]
fn product() {
    check(Product::new, [Checking, Bounds], i64::checked_mul);
    let square = harness([-6..=5, -3..=30], Bounds);
    square.check(|model, x| model.post(Product::new(x[0], x[0], x[1])), |x| x[0] * x[0] == x[1]).unwrap();
    square.check(|model, x| model.post(Product::new(x[0], -x[0], x[1])), |x| -x[0] * x[0] == x[1]).unwrap();
}

#[test]
fn quotient() {
    check(Quotient::new, [Checking, Bounds], i64::checked_div);
}

#[test]
fn remainder() {
    check(Remainder::new, [Checking; 2], i64::checked_rem);
}

#[test]
fn power() {
    check(Power::new, [Bounds; 2], |x, y| match (x, y) {
        (0, ..=-1) => None,
        (0, 1..) => Some(0),
        (-1 | 1, _) => Some(if y % 2 == 0 { 1 } else { x }),
        (_, ..=-1) => Some(0),
        _ => x.checked_pow(y.try_into().ok()?),
    });
}

#[test]
fn absolute() {
    for x in [-6..=5, 0..=4, -4..=0] {
        let post = |model: &mut Model, x: &[IntVar]| model.post(Absolute::new(x[0], x[1]));
        harness([x, -2..=7], Bounds).check(post, |x| x[0].abs() == x[1]).unwrap();
    }
}

#[test]
fn minimum_and_maximum() {
    let huge = IntSet::from([-MAX, -1, 0, MAX - 1, MAX]);
    let small = (2..=5).map(|count| harness(vec![-2..=2; count], Bounds).rounds(120));
    for harness in small.chain([harness(vec![huge; 4], Checking)]) {
        let maximum = |model: &mut Model, x: &[IntVar]| model.post(Maximum::new(&x[1..], x[0]));
        let minimum = |model: &mut Model, x: &[IntVar]| model.post(Minimum::new(&x[1..], x[0]));
        harness.check(maximum, |x| x[1..].iter().max() == Some(&x[0])).unwrap();
        harness.check(minimum, |x| x[1..].iter().min() == Some(&x[0])).unwrap();
    }
}

#[test]
fn the_maximum_of_nothing_is_a_mistake() {
    let mut model = Model::new();
    let result = model.int_var(0..=1);
    model.post(Maximum::new([result; 0], result));
    assert!(model.check().unwrap_err().message().contains("at least one"));
}
