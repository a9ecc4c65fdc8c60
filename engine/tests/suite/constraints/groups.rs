//! Sums and sets of values over variables that are known to differ.

use std::collections::HashSet;

use arcwise::constraints::{AllDifferent, Combination};
use arcwise::testing::{Consistency, Harness};
use arcwise::{Inference, LinearExpr, Model, Search, Solver};

fn differ(values: &[i64]) -> bool {
    values.iter().collect::<HashSet<_>>().len() == values.len()
}

#[test]
fn a_combination_is_one_of_its_sets_in_any_order() {
    let near =
        (Harness::new(vec![-1..=4; 3]).claims(Consistency::Domain), [[-1, 0, 1], [0, 2, 4], [1, 2, 3]]);
    let far = (
        Harness::new(vec![arcwise::IntSet::from([0, 1, 2, 40, 90]); 3]),
        [[0, 1, 40], [1, 2, 90], [0, 40, 90]],
    );
    for (harness, sets) in [near, far] {
        let holds = |x: &[i64]| sets.iter().any(|set| set.iter().all(|value| x.contains(value)));
        harness.check(|model, x| model.post(Combination::new(x, sets)), holds).unwrap();
    }
}

#[test]
fn equations_over_distinct_variables_keep_their_solutions() {
    let equations: [(&[i64], i64); 4] =
        [(&[1, 1, 0, 1, 1], 9), (&[1, 1, 1, -1, -1], 2), (&[2, 2, 0, -1, 0], 7), (&[0, 1, 1, 1, 0], 6)];
    for (first, second) in
        (0..4).flat_map(|first| (first..4).map(move |second| (equations[first], equations[second])))
    {
        let is_met = |x: &[i64], (weights, total): (&[i64], i64)| {
            x.iter().zip(weights).map(|(x, w)| x * w).sum::<i64>() == total
        };
        let holds = |x: &[i64]| differ(&x[..4]) && differ(&x[3..]) && is_met(x, first) && is_met(x, second);
        let post = |model: &mut Model, x: &[arcwise::IntVar]| {
            model.post(AllDifferent::new(&x[..4]));
            model.post(AllDifferent::new(&x[3..]));
            for (weights, total) in [first, second] {
                model.post(LinearExpr::weighted(weights.iter().copied(), x).eq(total));
            }
        };
        Harness::new(vec![1..=4; 5]).check(post, holds).unwrap();
    }
}

/// The 880 magic squares of order 4, each turned and mirrored, have 416 with a 1 in a given corner.
#[test]
fn plain_and_learning_turns_find_the_published_magic_squares() {
    let mut model = Model::new();
    let cells = model.int_vars(16, 1..=16);
    model.post(AllDifferent::new(&cells));
    model.post(cells[0].is(1));
    let lines = (0..4).flat_map(|line| [(4 * line, 1), (line, 4)]).chain([(0, 5), (3, 3)]);
    for (first, step) in lines {
        model.post(LinearExpr::sum((0..4).map(|at| cells[first + at * step])).eq(34));
    }
    for inference in [Inference::Adaptive, Inference::Learning] {
        let mut solver = Solver::new(&model, &Search::new().inference(inference)).unwrap();
        assert_eq!(solver.count().exact(), Ok(416));
    }
}

#[test]
fn what_sums_leave_of_a_whole_is_known_without_search() {
    let mut model = Model::new();
    let row = model.int_vars(9, 1..=9);
    model.post(AllDifferent::new(&row));
    model.post(LinearExpr::sum(&row[..4]).eq(20));
    model.post(LinearExpr::sum(&row[4..8]).eq(20));
    model.post(row[8].is_not(5));
    let mut solver = model.solver().unwrap();
    assert_eq!((solver.solve().unwrap().is_none(), solver.statistics().guesses), (true, 0));
}
