use super::*;
use crate::random::Random;
use crate::testing::{Consistency, Harness};
use crate::{IntVar, Model};

/// `sign * x[place] + offset`
type View = (i64, usize, i64);
/// `x[place] = value` if the flag is set, and else `x[place] ≥ value`.
type Condition = (usize, i64, bool);

fn view(x: &[IntVar], (sign, place, offset): View) -> IntVar {
    (if sign < 0 { -x[place] } else { x[place] }) + offset
}

fn check(harness: Harness, edges: &[(View, View, Vec<Condition>)]) {
    let post = |model: &mut Model, x: &[IntVar]| {
        let atom = |&(place, value, is): &Condition| {
            if is { x[place].is(value) } else { x[place].at_least(value) }
        };
        let edges = edges.iter().map(|(before, after, conditions)| Precedence {
            before: view(x, *before),
            after: view(x, *after),
            conditions: conditions.iter().map(atom).collect(),
            is_implied: false,
        });
        model.post(Precedences::new(edges.collect()));
    };
    let holds = |x: &[i64]| {
        let value = |(sign, place, offset): View| sign * x[place] + offset;
        edges.iter().all(|(before, after, conditions)| {
            value(*before) <= value(*after)
                || conditions.iter().any(|&(place, value, is)| x[place] < value || is && x[place] > value)
        })
    };
    harness.check(post, holds).unwrap();
}

#[test]
fn a_graph_of_plain_precedences_is_bounds_consistent() {
    let edge = |x, gap, y| ((1, x, gap), (1, y, 0), vec![]);
    let edges = [edge(2, 1, 3), edge(1, 1, 2), edge(0, 0, 1), edge(3, -4, 0), edge(0, 2, 2)];
    check(Harness::new(vec![0..=6; 4]).claims(Consistency::Bounds).claims_sharp_explanations(), &edges);
}

#[test]
fn a_lost_edge_makes_its_last_condition_false() {
    let harness = Harness::new([0..=4, 0..=4, 0..=2, 0..=1]).claims(Consistency::Domain);
    let edges = [((1, 0, 1), (-1, 1, 4), vec![(2, 1, true), (3, 1, false)])];
    check(harness.claims_sharp_explanations(), &edges);
}

#[test]
fn random_graphs_agree_with_brute_force() {
    let mut random = Random::new(7);
    for seed in 0..60 {
        let mut edges = Vec::new();
        for _ in 0..3 + random.below(5) {
            let first = random.below(3) as usize;
            let [before, after] = [first, (first + 1 + random.below(2) as usize) % 3]
                .map(|place| (random.pick(&[1, 1, 1, 1, -1]), place, random.pick(&[0, 0, 1, 2])));
            let count = random.pick(&[0, 1, 1, 1, 2]);
            let condition = |_| (random.pick(&[0, 3, 3, 4, 4]), random.pick(&[0, 1, 1]), random.one_in(2));
            edges.push((before, after, (0..count).map(condition).collect()));
        }
        let harness = Harness::new([-3..=3, -3..=3, -3..=3, 0..=1, 0..=2]).seed(seed).rounds(6);
        check(harness.claims(Consistency::Checking), &edges);
    }
}
