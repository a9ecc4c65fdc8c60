use arcwise::constraints::Occurrences;
use arcwise::testing::{Consistency, Harness};
use arcwise::{IntSet, IntVar, Model};

use super::seeded::{occurs, sharp, solution_count};

#[test]
fn a_fixed_value_is_domain_consistent() {
    for length in [0, 1, 5] {
        let post = |model: &mut Model, x: &[IntVar]| {
            model.post(Occurrences::new(&x[1..], 1, x[0]));
        };
        let domains = [-1..=6].into_iter().chain(vec![0..=2; length]);
        sharp(domains, Consistency::Domain).check(post, |x| occurs(&x[1..], 1) == x[0]).unwrap();
    }
}

#[test]
fn the_value_may_be_a_variable() {
    let domains =
        |values: IntSet| [(0..=3).into(), values, (0..=2).into(), (0..=2).into(), [-30, 1, 30].into()];
    let few = sharp(domains((-1..=2).into()), Consistency::Forward).rounds(200);
    for harness in [few, Harness::new(domains((-40..=40).into()))] {
        harness
            .check(
                |model, x| model.post(Occurrences::new(&x[2..], x[1], x[0])),
                |x| occurs(&x[2..], x[1]) == x[0],
            )
            .unwrap();
    }
}

#[test]
fn a_huge_value_jumps_between_the_values_that_occur() {
    let mut model = Model::new();
    let vars: Vec<_> = (-50..50).map(|at| model.constant(at << 50)).collect();
    let (value, once) = (model.int_var(IntVar::MIN..=IntVar::MAX), model.constant(1));
    model.post(Occurrences::new(vars, value, once));
    assert_eq!(solution_count(&model), 100);
}
