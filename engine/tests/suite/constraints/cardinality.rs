use arcwise::constraints::Cardinality;
use arcwise::testing::Consistency;
use arcwise::{IntVar, Model};

use super::seeded::sharp;

#[test]
fn values_may_be_repeated_missing_or_out_of_reach() {
    for (length, values) in [(0, [0, 1, 2]), (4, [0, 1, 2]), (4, [1, 0, 1]), (3, [2, i64::MAX, i64::MIN])] {
        let post = |model: &mut Model, x: &[IntVar]| {
            model.post(Cardinality::new(x[3..].to_vec(), values.into_iter().zip(x.to_vec())));
        };
        let counted = |x: &[i64]| {
            (0..3).all(|at| x[3..].iter().filter(|&&value| value == values[at]).count() as i64 == x[at])
        };
        sharp(vec![-1..=3; 3].into_iter().chain(vec![0..=2; length]), Consistency::Forward)
            .check(post, counted)
            .unwrap();
    }
}
