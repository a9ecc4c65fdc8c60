//! Ways to state a rule to the engine that several variants share.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use arcwise::constraints::{AllDifferent, Binary, Cardinality, Clause, Regular};
pub(super) use arcwise::{IntVar, LinearExpr, Model};

use crate::grid::Geometry;
use crate::variants::VariantError;

/// The most sets of digits that a cage's rule is tried on.
const MAX_SETS: usize = 20_000;

/// Reading `line` leads from `start` to a state that `accepts`, each digit to the state `after` it.
pub(super) fn automaton<S: Copy + Ord>(
    line: &[IntVar],
    geometry: &Geometry,
    start: S,
    after: impl Fn(S, i64) -> Option<S>,
    accepts: impl Fn(S) -> bool,
) -> Regular {
    let (mut states, mut numbers) = (vec![start], BTreeMap::from([(start, 0)]));
    let (mut from, mut transitions) = (0, Vec::new());
    while let Some(&state) = states.get(from) {
        for (digit, next) in geometry.numbers().filter_map(|digit| Some((digit, after(state, digit)?))) {
            let to = *numbers.entry(next).or_insert_with(|| {
                states.push(next);
                states.len() - 1
            });
            transitions.push((from, digit, to));
        }
        from += 1;
    }
    Regular::new(line, 0, transitions, (0..states.len()).filter(|&state| accepts(states[state])))
}

/// The rising lists of `len` digits in which each `may_follow` those before it.
pub(super) fn digit_sets(
    geometry: &Geometry,
    len: usize,
    may_follow: impl Fn(&[i64], i64) -> bool,
) -> Vec<Vec<i64>> {
    let numbers = geometry.numbers();
    (0..len as i64).fold(vec![Vec::new()], |sets, at| {
        let mut longer = Vec::new();
        for set in &sets {
            let next =
                set.last().map_or(*numbers.start(), |last| last + 1)..=numbers.end() - (len as i64 - at - 1);
            longer.extend(
                next.filter(|&digit| may_follow(set, digit)).map(|digit| [set, &[digit][..]].concat()),
            );
        }
        longer
    })
}

/// Refuses a cage that could hold too many sets of digits to try them all.
pub(super) fn check_few_sets(geometry: &Geometry, len: usize) -> Result<(), VariantError> {
    let size = geometry.size();
    match (0..len.min(size)).fold(1, |sets: usize, at| sets.saturating_mul(size - at) / (at + 1)) {
        ..=MAX_SETS => Ok(()),
        _ => {
            Err(VariantError::new(format!("{len} cells can hold more than {MAX_SETS} sets of {size} digits")))
        }
    }
}

/// Each digit that is listed occurs as often as its range allows.
pub(super) fn post_counts(model: &mut Model, vars: &[IntVar], counts: &BTreeMap<i64, RangeInclusive<i64>>) {
    if counts.values().any(RangeInclusive::is_empty) {
        return model.post(Clause::new(Vec::<arcwise::Atom>::new()));
    }
    let counts: Vec<_> = counts.iter().map(|(&digit, range)| (digit, model.int_var(range.clone()))).collect();
    model.post(Cardinality::new(vars, counts));
}

/// `vars` falls into runs of these lengths, which all have the same sum.
pub(super) fn post_equal_sums(model: &mut Model, mut vars: &[IntVar], lengths: impl Iterator<Item = usize>) {
    let mut runs: Vec<&[IntVar]> = lengths.flat_map(|len| vars.split_off(..len)).collect();
    runs.sort_by_key(|run| run.len());
    match runs[..] {
        [] | [_] => {}
        [first, second] => model.post(LinearExpr::sum(first).eq(LinearExpr::sum(second))),
        [shortest, ref others @ ..] => {
            let sum = model.define(LinearExpr::sum(shortest));
            others.iter().for_each(|&run| model.post(LinearExpr::sum(run).eq(sum)));
        }
    }
}

/// The digits fall into `count` classes, which take turns along the line.
pub(super) fn post_cycle(model: &mut Model, line: &[IntVar], count: usize, class: impl Fn(i64) -> i64) {
    let classes = model.int_vars(count.min(line.len()), 0..=count as i64 - 1);
    model.post(AllDifferent::new(&classes));
    for (&var, &own) in line.iter().zip(classes.iter().cycle()) {
        model.post(Binary::new(var, own, |digit, own| class(digit) == own));
    }
}

/// The cell of `line` that `pointer` gives, from 1, holds `digit`. If the line `differs`, no other does.
pub(super) fn post_pointer(model: &mut Model, pointer: IntVar, line: &[IntVar], digit: i64, differs: bool) {
    model.post(pointer.at_least(1));
    model.post(pointer.at_most(line.len() as i64));
    for (place, &var) in (1..).zip(line) {
        model.post(Clause::new([pointer.is_not(place), var.is(digit)]));
        if differs {
            model.post(Clause::new([pointer.is(place), var.is_not(digit)]));
        }
    }
}
