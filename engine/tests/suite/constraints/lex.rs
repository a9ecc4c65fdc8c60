use arcwise::constraints::Lex;
use arcwise::testing::Consistency;
use arcwise::{IntSet, IntVar, Model};

use super::seeded::{count_and_guesses, sharp};

#[test]
fn both_orders_are_domain_consistent_at_any_lengths() {
    for values in [IntSet::from(-1..=1), [IntVar::MIN, 0, IntVar::MAX].into()] {
        for (left, right) in [(0, 0), (0, 1), (1, 0), (1, 1), (3, 3), (2, 3), (3, 2)] {
            let harness = sharp(vec![values.clone(); left + right], Consistency::Domain);
            let halves = |x: &[IntVar]| (x[..left].to_vec(), x[left..].to_vec());
            harness
                .check(|model, x| model.post(Lex::less(halves(x).0, halves(x).1)), |x| x[..left] < x[left..])
                .unwrap();
            harness
                .check(
                    |model, x| model.post(Lex::less_or_equal(halves(x).0, halves(x).1)),
                    |x| x[..left] <= x[left..],
                )
                .unwrap();
        }
    }
}

#[test]
fn a_huge_variable_on_both_sides_fails_at_once() {
    let mut model = Model::new();
    let [x, y] = [(); 2].map(|()| model.int_var(0..=1 << 60));
    model.post(Lex::less_or_equal([x, y + 1], [x, y]));
    assert_eq!(count_and_guesses(&model), (0, 0));
}
