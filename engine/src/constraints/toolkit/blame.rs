//! Short and weak ways to blame a fact.

use crate::{DeadEnd, IntVar};

/// Blames no more than it takes to keep `var` among the `allowed` values, which are few.
pub fn blame_within(dead_end: &mut DeadEnd<'_>, var: IntVar, allowed: impl Fn(i64) -> bool) {
    let (mut min, mut max) = (dead_end.min(var), dead_end.max(var));
    while allowed(min - 1) {
        min -= 1;
    }
    while allowed(max + 1) {
        max += 1;
    }
    if min == max {
        return dead_end.blame(var.is(min));
    }
    dead_end.blame(var.at_least(min));
    dead_end.blame(var.at_most(max));
    dead_end.blame_missing(var, |value| !allowed(value));
}

/// Blames the domain of `var` as the dead end shows it.
pub fn blame_as_is(dead_end: &mut DeadEnd<'_>, var: IntVar) {
    blame_within(dead_end, var, |_| false);
}

/// Blames the absence from `var` of `values`, in ascending order. Those beyond a bound share an atom.
pub fn blame_absent(dead_end: &mut DeadEnd<'_>, var: IntVar, values: impl Iterator<Item = i64>) {
    let (min, max) = (dead_end.min(var), dead_end.max(var));
    let (mut below, mut above) = (None, None);
    for value in values {
        if value < min {
            below = Some(if below.is_none() { var.is_not(value) } else { var.at_least(value + 1) });
        } else if value <= max {
            dead_end.blame(var.is_not(value));
        } else if let Some((first, _)) = above {
            above = Some((first, var.at_most(first - 1)));
            break;
        } else {
            above = Some((value, var.is_not(value)));
        }
    }
    match (below, above) {
        (Some(_), Some(_)) if min == max => dead_end.blame(var.is(min)),
        _ => below.into_iter().chain(above.map(|(_, atom)| atom)).for_each(|atom| dead_end.blame(atom)),
    }
}

/// Whether the dead end's assumption is about `var`.
pub fn is_assumed(dead_end: &DeadEnd<'_>, var: IntVar) -> bool {
    dead_end.assumed().is_some_and(|atom| atom.var().shares_variable(var))
}

/// Blames `x + gap > y`, which the bounds imply. An assumed bound is free, so the other gets the slack.
pub fn blame_exceeds(dead_end: &mut DeadEnd<'_>, x: IntVar, gap: i64, y: IntVar) {
    let top = if is_assumed(dead_end, x) { dead_end.min(x) + gap - 1 } else { dead_end.max(y) };
    dead_end.blame(x.at_least(top + 1 - gap));
    dead_end.blame(y.at_most(top));
}

/// Blames that the variable at `place` has a value that another of `vars` has, or is assumed to.
pub fn blame_taken(dead_end: &mut DeadEnd<'_>, vars: &[IntVar], place: usize) {
    let value = dead_end.min(vars[place]);
    dead_end.blame(vars[place].is(value));
    if dead_end.assumed().is_none() {
        let clashes = |&other: &usize| other != place && dead_end.value(vars[other]) == Some(value);
        match (0..vars.len()).find(clashes) {
            Some(other) => dead_end.blame(vars[other].is(value)),
            None => dead_end.blame_all(),
        }
    }
}
