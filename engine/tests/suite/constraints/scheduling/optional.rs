//! Resources with tasks that may be absent, and with set-up times.

use arcwise::constraints::{Cumulative, Disjunctive};
use arcwise::testing::Consistency;
use arcwise::{Inference, IntSet, IntVar, Model, Search, Solver};

use super::resources::{apart, fits, windows};
use super::{atoms, present};
use crate::constraints::seeded::{Dice, count_and_guesses, error, sharp, solution_count};

fn flags(count: usize) -> Vec<IntSet> {
    vec![(0..=1).into(); count]
}

fn numbers(count: usize, from: i64, choices: usize, dice: &mut Dice) -> Vec<i64> {
    (0..count).map(|_| from + dice.below(choices) as i64).collect()
}

#[test]
fn a_machine_ignores_absent_tasks() {
    for seed in 0..16 {
        let (mut dice, strict, count) = (Dice::new(seed), seed % 2 == 0, [1, 2, 3, 4][seed as usize / 4]);
        let durations = numbers(count, (seed % 3 != 0).into(), 4, &mut dice);
        let post = |model: &mut Model, x: &[IntVar]| {
            let machine = Disjunctive::new(&x[..count], &durations).optional(atoms(&x[count..]));
            model.post(if strict { machine.strict() } else { machine });
        };
        sharp([windows(count, 6, &mut dice), flags(count)].concat(), Consistency::Checking)
            .rounds(20)
            .seed(seed)
            .check(post, |x| apart(&present(x, &x[count..]), &present(&durations, &x[count..]), strict))
            .unwrap();
    }
}

#[test]
fn optional_tasks_may_have_open_durations() {
    for strict in [false, true] {
        let post = |model: &mut Model, x: &[IntVar]| {
            let machine = Disjunctive::new(&x[..3], &x[3..6]).optional(atoms(&x[6..]));
            model.post(if strict { machine.strict() } else { machine });
        };
        sharp([vec![(0..=2).into(); 6], flags(3)].concat(), Consistency::Checking)
            .check(post, |x| apart(&present(x, &x[6..]), &present(&x[3..], &x[6..]), strict))
            .unwrap();
    }
}

#[test]
fn a_resource_ignores_absent_tasks() {
    for seed in 0..16 {
        let (mut dice, count) = (Dice::new(seed), [1, 3, 4, 4][seed as usize % 4]);
        let (durations, demands) = (numbers(count, 1, 4, &mut dice), numbers(count, 1, 3, &mut dice));
        let capacity = 2 + dice.below(3) as i64;
        let post = |model: &mut Model, x: &[IntVar]| {
            model.post(
                Cumulative::new(&x[..count], &durations, &demands, capacity).optional(atoms(&x[count..])),
            );
        };
        let accepts = |x: &[i64]| {
            let [starts, durations, demands] =
                [x, &durations, &demands].map(|list| present(list, &x[count..]));
            fits(&starts, &durations, &demands, capacity)
        };
        let domains = [windows(count, 4, &mut dice), flags(count)].concat();
        sharp(domains, Consistency::Checking).rounds(20).seed(seed).check(post, accepts).unwrap();
    }
}

#[test]
fn optional_tasks_may_have_open_demands() {
    let post = |model: &mut Model, x: &[IntVar]| {
        model.post(Cumulative::new(&x[..2], &x[2..4], &x[4..6], x[6]).optional(atoms(&x[7..])));
    };
    let accepts = |x: &[i64]| {
        let [starts, durations, demands] = [0, 2, 4].map(|at| present(&x[at..], &x[7..]));
        fits(&starts, &durations, &demands, x[6])
    };
    let domains = [vec![(0..=2).into(); 6], vec![(0..=3).into()], flags(2)].concat();
    sharp(domains, Consistency::Checking).rounds(100).check(post, accepts).unwrap();
}

#[test]
fn set_up_times_part_every_two_tasks() {
    for seed in 0..18 {
        let (mut dice, count) = (Dice::new(seed), [2, 3, 4][seed as usize % 3]);
        let durations = numbers(count, (seed % 4 != 0).into(), 2, &mut dice);
        let times: Vec<_> = (0..count).map(|_| numbers(count, seed as i64 % 2, 3, &mut dice)).collect();
        let post = |model: &mut Model, x: &[IntVar]| {
            model.post(
                Disjunctive::new(&x[..count], &durations).optional(atoms(&x[count..])).setup_times(&times),
            );
        };
        let accepts = |x: &[i64]| {
            let clear = |i: usize, j: usize| {
                x[count + i] == 0 || durations[i] == 0 || x[i] + durations[i] + times[i][j] <= x[j]
            };
            (0..count).all(|i| (0..i).all(|j| clear(i, j) || clear(j, i)))
        };
        let domains = [windows(count, 6, &mut dice), flags(count)].concat();
        sharp(domains, Consistency::Checking).rounds(20).seed(seed).check(post, accepts).unwrap();
    }
}

#[test]
fn set_up_times_go_with_open_durations() {
    let times = [[0, 1, 2], [1, 0, 1], [3, 1, 0]];
    for strict in [false, true] {
        let post = |model: &mut Model, x: &[IntVar]| {
            let machine = Disjunctive::new(&x[..3], &x[3..]).setup_times(times);
            model.post(if strict { machine.strict() } else { machine });
        };
        let accepts = |x: &[i64]| {
            let clear =
                |i: usize, j: usize| !strict && x[3 + i] == 0 || x[i] + x[3 + i] + times[i][j] <= x[j];
            (0..3).all(|i| (0..i).all(|j| clear(i, j) || clear(j, i)))
        };
        sharp([0..=5, 0..=5, 0..=5, 0..=2, 0..=2, 0..=2], Consistency::Checking)
            .check(post, accepts)
            .unwrap();
    }
}

#[test]
fn set_up_times_are_a_square_of_times() {
    for (times, message) in [
        (vec![vec![0, 1]], "the set-up times have 1 rows for 2 tasks"),
        (vec![vec![0, 1], vec![1]], "row 1 of the set-up times has 1 numbers"),
        (vec![vec![0, -1], vec![1, 0]], "the set-up time from task 0 to task 1 is -1"),
    ] {
        let mut model = Model::new();
        let starts = model.int_vars(2, 0..=9);
        model.post(Disjunctive::new(starts, [1, 1]).setup_times(times));
        assert!(error(&model).starts_with(message), "{}", error(&model));
    }
}

#[test]
fn the_order_of_two_tasks_adds_no_solutions() {
    for inference in [Inference::Mac, Inference::Learning] {
        let mut model = Model::new();
        let (starts, presences) = (model.int_vars(3, 0..=2), model.bool_vars(3));
        model.post(Disjunctive::new(starts, [1, 1, 1]).optional(presences));
        let count = Solver::new(&model, &Search::new().inference(inference)).unwrap().count();
        // With no task or one, with two, and with all three.
        assert_eq!(count.exact(), Ok(4 * 27 + 3 * 18 + 6));
    }
}

#[test]
fn a_task_that_has_no_room_is_absent_at_once() {
    let mut model = Model::new();
    let (starts, extra) = (model.int_vars(3, 0..=4), model.bool_var());
    let late = model.int_var(0..=5);
    let mut tasks: Vec<_> = starts.iter().map(|&start| model.interval(start, 2)).collect();
    tasks.push(model.interval(late, 1).optional(extra));
    model.post(Disjunctive::over(tasks));
    assert_eq!(solution_count(&model), 6 * 6);
    model.post(extra);
    assert_eq!(count_and_guesses(&model), (0, 0));
}

/// Four short tasks fill the first four hours, though none has a fixed part. So the last has to wait.
#[test]
fn edge_finding_moves_a_task_past_a_full_span() {
    let mut model = Model::new();
    let mut starts = model.int_vars(4, 0..=2);
    starts.push(model.int_var(0..=3));
    model.post(Cumulative::new(starts, [2, 2, 2, 2, 3], [1; 5], 2));
    assert_eq!(count_and_guesses(&model), (0, 0));
}

#[test]
fn negative_amounts_are_warned_of() {
    let mut model = Model::new();
    let starts = model.int_vars(2, 0..=9);
    model.post(Disjunctive::new(&starts, [1, -2]));
    model.post(Cumulative::new(&starts, [1, 2], [-1, 1], 1));
    model.post(Cumulative::new(&starts, [1, 2], [1, 1], -1));
    let warnings = model.take_warnings();
    let openings =
        ["the duration of task 1 is negative", "the demand of task 0 is", "the capacity is negative"];
    assert_eq!(warnings.len(), 3);
    assert!(warnings.iter().zip(openings).all(|(warning, opening)| warning.message().starts_with(opening)));
    assert_eq!(solution_count(&model), 0);
}
