use std::ops::RangeInclusive;

use arcwise::constraints::Reservoir;
use arcwise::testing::Consistency;
use arcwise::{IntSet, IntVar, Model};

use super::{atoms, present};
use crate::constraints::seeded::{Dice, error, sharp};

fn stays_within(times: &[i64], changes: &[i64], initial: i64, levels: RangeInclusive<i128>) -> bool {
    let gain = |now: i64| {
        times.iter().zip(changes).filter(move |event| *event.0 <= now).map(|event| *event.1 as i128)
    };
    times.iter().all(|&now| levels.contains(&(i128::from(initial) + gain(now).sum::<i128>())))
}

#[test]
fn fixed_changes_keep_the_level() {
    for seed in 0..20 {
        let (mut dice, count) = (Dice::new(seed), [0, 2, 3, 4, 5][seed as usize % 5]);
        let changes: Vec<_> = (0..count).map(|_| dice.below(7) as i64 - 3).collect();
        let initial = dice.below(4) as i64;
        sharp(vec![0..=3; count], Consistency::Checking)
            .rounds(20)
            .seed(seed)
            .check(
                |model, x| model.post(Reservoir::new(x, &changes, 0..=3).initial(initial)),
                |x| stays_within(x, &changes, initial, 0..=3),
            )
            .unwrap();
    }
}

#[test]
fn events_may_be_open_and_optional() {
    sharp([vec![0..=2; 3], vec![-2..=2; 3], vec![0..=1; 3]].concat(), Consistency::Checking)
        .check(
            |model, x| model.post(Reservoir::new(&x[..3], &x[3..6], -1..=1).optional(atoms(&x[6..]))),
            |x| stays_within(&present(x, &x[6..]), &present(&x[3..], &x[6..]), 0, -1..=1),
        )
        .unwrap();
}

#[test]
fn extreme_changes_do_not_overflow() {
    sharp(vec![IntSet::from([IntVar::MIN, 0, IntVar::MAX]); 6], Consistency::Checking)
        .check(
            |model, x| model.post(Reservoir::new(&x[..3], &x[3..], 0..=i64::MAX)),
            |x| stays_within(&x[..3], &x[3..], 0, 0..=i64::MAX.into()),
        )
        .unwrap();
}

#[test]
fn the_first_level_is_within_the_range() {
    let mut model = Model::new();
    model.post(Reservoir::new([0], [3], 2..=5));
    assert_eq!(error(&model), "the level starts at 0, outside 2..=5; widen the range, or use `initial`");
}
