use arcwise::constraints::Circuit;
use arcwise::testing::Consistency;
use arcwise::{IntSet, IntVar, Model};

use super::seeded::{count_and_guesses, sharp};

fn is_circuit(next: &[i64]) -> bool {
    let walk = std::iter::successors(Some(0), |&node| next.get(node as usize).copied());
    next.is_empty() || walk.skip(1).take(next.len()).position(|node| node == 0) == Some(next.len() - 1)
}

#[test]
fn only_single_cycles_pass() {
    for (length, values) in [(0, 0..=0), (1, -1..=1), (2, -1..=2), (4, -1..=4), (6, 0..=5)] {
        sharp(vec![values; length], Consistency::Forward)
            .check(|model, x| model.post(Circuit::new(x)), is_circuit)
            .unwrap();
    }
}

#[test]
fn two_triangles_with_bridges_are_explained() {
    let domains: [IntSet; 6] =
        [[1, 2, 3].into(), [0, 2].into(), [0, 1].into(), [4, 5].into(), [3, 5, 1].into(), [3, 4].into()];
    sharp(domains, Consistency::Forward).check(|model, x| model.post(Circuit::new(x)), is_circuit).unwrap();
}

#[test]
fn a_one_way_split_fails_at_the_root() {
    let mut model = Model::new();
    let mut next = model.int_vars(70, IntVar::MIN..=IntVar::MAX);
    next.extend(model.int_vars(70, 70..140));
    model.post(Circuit::new(next));
    assert_eq!(count_and_guesses(&model), (0, 0));
}
