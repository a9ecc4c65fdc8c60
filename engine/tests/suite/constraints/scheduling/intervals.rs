use arcwise::constraints::{Alternative, Interval, Span};
use arcwise::testing::Consistency;
use arcwise::{IntVar, Model};

use crate::constraints::seeded::{error, sharp, solution_count};

/// An interval for each start, duration and flag.
fn intervals(model: &mut Model, x: &[IntVar]) -> Vec<Interval> {
    x.chunks(3).map(|x| model.interval(x[0], x[1]).optional(x[2].at_least(1))).collect()
}

/// The start and the end of each that is present.
fn stretches(x: &[i64]) -> Vec<(i64, i64)> {
    x.chunks(3).filter(|x| x[2] == 1).map(|x| (x[0], x[0] + x[1])).collect()
}

#[test]
fn a_span_covers_its_present_parts() {
    let post = |model: &mut Model, x: &[IntVar]| {
        let all = intervals(model, x);
        model.post(Span::new(all[0], &all[1..]));
    };
    let accepts = |x: &[i64]| {
        let hull = stretches(&x[3..]).into_iter().reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        hull == stretches(&x[..3]).pop()
    };
    for parts in 0..=2 {
        let domains = [vec![0..=2, 0..=4, 0..=1], vec![[0..=2, 0..=2, 0..=1]; parts].concat()].concat();
        sharp(domains, Consistency::Checking).check(post, accepts).unwrap();
    }
}

#[test]
fn an_alternative_is_its_one_present_mode() {
    let post = |model: &mut Model, x: &[IntVar]| {
        let all = intervals(model, x);
        model.post(Alternative::new(all[0], &all[1..]));
    };
    for count in 1..=3 {
        sharp(vec![[0..=2, 0..=2, 0..=1]; count].concat(), Consistency::Checking)
            .check(post, |x| stretches(&x[..3]) == stretches(&x[3..]))
            .unwrap();
    }
}

#[test]
fn modes_may_share_the_start_of_their_task() {
    let times = [1, 3, 3];
    let post = |model: &mut Model, x: &[IntVar]| {
        let task = model.interval(x[0], x[1]);
        let modes = [0, 1, 2].map(|mode| model.interval(x[0], times[mode]).optional(x[2 + mode].at_least(1)));
        model.post(Alternative::new(task, modes));
    };
    sharp([0..=2, 0..=4, 0..=1, 0..=1, 0..=1], Consistency::Checking)
        .check(post, |x| super::present(&times, &x[2..]) == [x[1]])
        .unwrap();
}

#[test]
fn an_order_binds_only_present_intervals() {
    let post = |model: &mut Model, x: &[IntVar]| {
        let all = intervals(model, x);
        model.post(all[0].before(all[1], 1));
    };
    sharp([0..=3, 0..=2, 0..=1, 0..=4, 0..=1, 0..=1], Consistency::Checking)
        .check(post, |x| stretches(x).is_sorted_by(|a, b| a.1 < b.0))
        .unwrap();
}

#[test]
fn an_interval_stays_in_its_window() {
    let mut model = Model::new();
    let duration = model.int_var(1..=5);
    model.interval_var(2..=5, duration);
    assert_eq!(solution_count(&model), 3 + 2 + 1);
}

#[test]
fn mistakes_say_what_to_change() {
    let mistake = |make: fn(&mut Model)| {
        let mut model = Model::new();
        make(&mut model);
        error(&model)
    };
    assert!(mistake(|model| _ = model.interval(0, -3)).starts_with("a duration of -3 is negative; make it"));
    assert!(
        mistake(|model| _ = model.interval_var(0..=2, 3)).ends_with("no room for a duration of 3; widen it")
    );
    let two_fixed_modes = |model: &mut Model| {
        let task = model.interval_var(0..=5, 1);
        model.post(Alternative::new(task, [task, task]));
    };
    assert!(mistake(two_fixed_modes).ends_with("make them optional"));
}
