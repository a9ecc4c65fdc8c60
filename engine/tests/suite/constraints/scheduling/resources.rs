use std::sync::{Arc, OnceLock};

use arcwise::constraints::{Binary, Cumulative, Disjunctive};
use arcwise::testing::Consistency;
use arcwise::{Branch, Inference, IntSet, IntVar, Limits, Model, Search, Solver};

use crate::constraints::seeded::{Dice, count_and_guesses, error, sharp};

pub fn apart(starts: &[i64], durations: &[i64], strict: bool) -> bool {
    let clear = |i: usize, j: usize| starts[i] + durations[i] <= starts[j] || !strict && durations[i] == 0;
    (0..starts.len()).all(|i| durations[i] >= 0 && (0..i).all(|j| clear(i, j) || clear(j, i)))
}

pub fn fits(starts: &[i64], durations: &[i64], demands: &[i64], capacity: i64) -> bool {
    let running = |time: i64| {
        (0..starts.len()).filter(move |&at| (starts[at]..starts[at] + durations[at]).contains(&time))
    };
    durations.iter().chain(demands).chain([&capacity]).all(|&value| value >= 0)
        && starts
            .iter()
            .all(|&time| running(time).map(|at| i128::from(demands[at])).sum::<i128>() <= capacity.into())
}

fn constants(model: &mut Model, values: &[i64]) -> Vec<IntVar> {
    values.iter().map(|&value| model.constant(value)).collect()
}

fn disjunctive(starts: &[IntVar], durations: &[IntVar], strict: bool) -> Disjunctive {
    let constraint = Disjunctive::new(starts.to_vec(), durations.to_vec());
    if strict { constraint.strict() } else { constraint }
}

/// Windows of a few starts each, somewhere before `horizon`.
pub fn windows(count: usize, horizon: usize, dice: &mut Dice) -> Vec<IntSet> {
    let window = |_| {
        let first = dice.below(horizon / 2) as i64 - 3;
        (first..=first + 3 + dice.below(horizon / 2) as i64).into()
    };
    (0..count).map(window).collect()
}

#[test]
fn disjunctive_with_fixed_durations() {
    for seed in 0..30 {
        let (mut dice, strict) = (Dice::new(seed), seed % 2 == 0);
        let count = [0, 1, 2, 3, 4, 4, 5, 5, 5, 5][seed as usize % 10];
        let durations: Vec<i64> =
            (0..count).map(|_| dice.below(4) as i64 + i64::from(seed % 3 != 0)).collect();
        let post = |model: &mut Model, x: &[IntVar]| {
            let durations = constants(model, &durations);
            model.post(disjunctive(x, &durations, strict));
        };
        let harness = sharp(windows(count, 12, &mut dice), Consistency::Checking).rounds(20).seed(seed);
        harness.check(post, |x| apart(x, &durations, strict)).unwrap();
    }
}

#[test]
fn disjunctive_with_open_and_extreme_durations() {
    let (times, lengths) =
        (IntSet::from([IntVar::MIN, -1, 0, IntVar::MAX]), IntSet::from([0, 1, IntVar::MAX]));
    for (times, lengths) in [((0..=4).into(), (-1..=2).into()), (times, lengths)] {
        for (count, strict) in [(2, false), (2, true), (3, false), (3, true)] {
            sharp([vec![times.clone(); count], vec![lengths.clone(); count]].concat(), Consistency::Checking)
                .check(
                    |model, x| model.post(disjunctive(&x[..count], &x[count..], strict)),
                    |x| apart(&x[..count], &x[count..], strict),
                )
                .unwrap();
        }
    }
}

#[test]
fn cumulative_with_fixed_sizes() {
    for seed in 0..30 {
        let mut dice = Dice::new(seed);
        let count = [0, 1, 2, 3, 4, 4, 5, 5, 5, 5][seed as usize % 10];
        let [durations, demands] =
            [5, 4].map(|bound| (0..count).map(|_| dice.below(bound) as i64).collect::<Vec<_>>());
        let capacity = 2 + dice.below(3) as i64;
        let post = |model: &mut Model, x: &[IntVar]| {
            let [durations, demands, capacity] =
                [&durations[..], &demands, &[capacity]].map(|row| constants(model, row));
            model.post(Cumulative::new(x.to_vec(), durations, demands, capacity[0]));
        };
        let harness = sharp(windows(count, 6, &mut dice), Consistency::Checking).rounds(20).seed(seed);
        harness.check(post, |x| fits(x, &durations, &demands, capacity)).unwrap();
    }
}

#[test]
fn cumulative_with_everything_open() {
    let (times, sizes) = (IntSet::from([IntVar::MIN, 0, IntVar::MAX]), IntSet::from([0, 1, IntVar::MAX]));
    let cases =
        [(1, (0..=1).into(), (-1..=2).into()), (2, (0..=3).into(), (0..=3).into()), (2, times, sizes)];
    for (count, times, sizes) in cases.into_iter().chain([(3, (0..=2).into(), (1..=2).into())]) {
        let post = |model: &mut Model, x: &[IntVar]| {
            let part = |at: usize| x[at * count..][..count].to_vec();
            model.post(Cumulative::new(part(0), part(1), part(2), x[3 * count]));
        };
        sharp([vec![times; count], vec![sizes; 2 * count + 1]].concat(), Consistency::Checking)
            .rounds(100)
            .check(post, |x| fits(&x[..count], &x[count..2 * count], &x[2 * count..3 * count], x[3 * count]))
            .unwrap();
    }
}

/// Checks the bounds of the first task's start before any decision, in both directions of time.
/// A task is its first start, its last end and its length.
fn assert_root_bounds(tasks: &[(i64, i64, i64)], expected: (i64, i64)) {
    for sign in [1, -1] {
        let mut model = Model::new();
        let starts: Vec<_> =
            tasks.iter().map(|&(first, last, length)| model.int_var(first..=last - length)).collect();
        let durations: Vec<_> = tasks.iter().map(|task| model.constant(task.2)).collect();
        let faced =
            starts.iter().zip(tasks).map(|(&start, task)| if sign == 1 { start } else { -start - task.2 });
        model.post(Disjunctive::new(faced, durations));
        let seen = Arc::new(OnceLock::new());
        let (first, record) = (starts[0], seen.clone());
        let peek = Branch::on([first]).value_by(move |node, var| {
            record.get_or_init(|| (node.min(var), node.max(var)));
            var.is(node.min(var))
        });
        Solver::new(&model, &Search::new().branch(peek)).unwrap().solve().unwrap();
        assert_eq!(seen.get(), Some(&expected));
    }
}

/// The bounds are worked out from each rule's definition.
#[test]
fn each_rule_moves_its_bound() {
    let edge_finding = [(4, 30, 4), (13, 18, 5), (5, 13, 3), (5, 13, 3)];
    let detectable_precedences = [(14, 35, 5), (0, 25, 11), (1, 27, 10)];
    let not_last = [(4, 20, 2), (0, 25, 11), (1, 27, 10)];
    assert_root_bounds(&edge_finding, (18, 26));
    assert_root_bounds(&detectable_precedences, (21, 30));
    assert_root_bounds(&not_last, (4, 15));
}

#[test]
fn too_much_work_fails_at_the_root() {
    for (demand, capacity, last_start) in [(1, 1, 37), (1, 2, 17), (2, 3, 37)] {
        let mut model = Model::new();
        let starts = model.int_vars(20, 0..=last_start);
        let [two, demand, capacity] = [2, demand, capacity].map(|value| model.constant(value));
        model.post(Cumulative::new(starts, [two; 20], [demand; 20], capacity));
        assert_eq!(count_and_guesses(&model), (0, 0));
    }
}

#[test]
fn lengths_must_match() {
    let mut model = Model::new();
    let x = model.int_var(0..=1);
    model.post(Cumulative::new([x, x], [x], [x, x], x));
    assert_eq!(error(&model), "there are 2 starts but 1 durations; give as many of each");
}

/// Too many tasks for brute force, so a closure on each pair is the oracle.
#[test]
fn a_busy_machine_has_the_schedules_that_its_pairs_allow() {
    let mut total = 0;
    for seed in 0..40 {
        let (mut dice, mut clock) = (Dice::new(seed), 0);
        let task = |_| {
            let length = 1 + dice.below(6) as i64;
            let window = clock - dice.below(12) as i64..=clock + dice.below(12) as i64;
            clock += length;
            (*window.start().max(&0)..=*window.end().min(&30), length)
        };
        let tasks: Vec<_> = (0..10).map(task).filter(|(window, _)| !window.is_empty()).collect();
        let count = |global: bool, inference: Inference| {
            let mut model = Model::new();
            let starts: Vec<_> = tasks.iter().map(|(window, _)| model.int_var(window.clone())).collect();
            let lengths: Vec<_> = tasks.iter().map(|task| task.1).collect();
            if global {
                let durations = constants(&mut model, &lengths);
                model.post(Disjunctive::new(starts, durations));
            } else {
                for (i, j) in (0..starts.len()).flat_map(|i| (0..i).map(move |j| (i, j))) {
                    let clear = |x, y| apart(&[x, y], &[lengths[i], lengths[j]], true);
                    model.post(Binary::new(starts[i], starts[j], clear));
                }
            }
            let mut solver = Solver::new(&model, &Search::new().inference(inference)).unwrap();
            solver.set_limits(Limits::new().solutions(1500));
            solver.count()
        };
        let expected = count(false, Inference::Mac);
        assert_eq!([Inference::Mac, Inference::Learning].map(|level| count(true, level)), [expected; 2]);
        total += expected.exact().unwrap_or(0);
    }
    assert!(total > 1000, "too few instances were counted in full: {total}");
}
