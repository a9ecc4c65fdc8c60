use arcwise::constraints::Circuit;
use arcwise::testing::Consistency;
use arcwise::{Inference, IntSet, IntVar, Model, Search, Solver};

use super::seeded::{count_and_guesses, error, sharp, solution_count};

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

fn is_subcircuit(next: &[i64]) -> bool {
    let kept = Vec::from_iter((0..next.len() as i64).filter(|&node| next[node as usize] != node));
    let renumber =
        |&node: &i64| kept.iter().position(|&other| other == next[node as usize]).map_or(-1, |at| at as i64);
    is_circuit(&Vec::from_iter(kept.iter().map(renumber)))
}

#[test]
fn optional_nodes_are_their_own_successors() {
    let sparse: [IntSet; 7] = [
        [0, 1, 2].into(),
        [0, 1, 2].into(),
        [0, 1, 2, 3].into(),
        [2, 3, 4, 5].into(),
        [3, 4, 5, 6].into(),
        [1, 3, 4, 5].into(),
        [4, 5, 6].into(),
    ];
    let dense = [(0, 0..=0), (1, -1..=0), (2, -1..=1), (4, -1..=3), (6, 0..=5)];
    for domains in
        dense.map(|(length, values)| vec![values.into(); length]).into_iter().chain([sparse.to_vec()])
    {
        sharp(domains, Consistency::Forward)
            .check(|model, x| model.post(Circuit::new(x).optional()), is_subcircuit)
            .unwrap();
    }
}

#[test]
fn optional_circuits_are_counted() {
    let mut model = Model::new();
    let next = model.int_vars(7, -9..=9);
    model.post(Circuit::new(next).optional());
    // One that is empty, and (k - 1)! for each k of the nodes.
    assert_eq!(solution_count(&model), 1 + 21 + 35 * 2 + 35 * 6 + 21 * 24 + 7 * 120 + 720);
}

#[test]
fn a_part_with_no_way_back_is_skipped_without_search() {
    let mut model = Model::new();
    let mut next = vec![model.int_var(1..=20), model.int_var([0])];
    next.extend(model.int_vars(19, 2..=20));
    model.post(Circuit::new(next).optional());
    let mut solver = Solver::new(&model, &Search::new().inference(Inference::Mac)).unwrap();
    assert_eq!((solver.count().exact(), solver.statistics().guesses), (Ok(1), 0));
}

#[test]
fn numbering_from_one_is_pointed_out() {
    let mut model = Model::new();
    let (right, wrong) = (model.int_vars(4, 0..=4), model.int_vars(4, 1..=4));
    model.post(Circuit::new(&right));
    assert!(model.take_warnings().is_empty());
    model.post(Circuit::new(&wrong));
    assert!(
        model.take_warnings()[0]
            .message()
            .ends_with("from 0 to 3, so there is no circuit; pass `successor - 1` for each")
    );
    assert_eq!(solution_count(&model), 0);
    model.post(Circuit::new(&wrong).optional());
    assert!(error(&model).starts_with("the successors go from 1 to 4"));
}
