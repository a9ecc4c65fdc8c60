//! What each constraint means, written straight from its definition.

use std::collections::BTreeSet;

/// A constraint's arguments once every variable has a value. A single value is a list of one.
pub type Arguments<'a> = &'a [Vec<i128>];

pub struct Meaning {
    pub name: &'static str,
    /// A letter per argument.
    ///
    /// - `i`, `b`: an integer or a Boolean, variable or not; `c`: a constant; `s`: a set.
    /// - `I`, `B`, `C`: arrays of those, all of one length; `J`, `K`: like `I` and `B`, of any length.
    /// - `N`: like `I` but not empty; `T`: the cells of a table for it; `F`: Boolean constants.
    /// - `f`: a Boolean constant; `W`: like `C` but small and not negative; `D`: different constants.
    /// - `a`: the arguments after the word of a `regular`.
    pub kinds: &'static str,
    pub holds: fn(Arguments<'_>) -> bool,
}

const fn meaning(name: &'static str, kinds: &'static str, holds: fn(Arguments<'_>) -> bool) -> Meaning {
    Meaning { name, kinds, holds }
}

/// These also come with `_reif` and `_imp`.
pub const STATEMENTS: &[Meaning] = &[
    meaning("int_eq", "ii", |a| a[0] == a[1]),
    meaning("int_ne", "ii", |a| a[0] != a[1]),
    meaning("int_le", "ii", |a| a[0] <= a[1]),
    meaning("int_lt", "ii", |a| a[0] < a[1]),
    meaning("int_lin_eq", "CIc", |a| dot(a) == a[2][0]),
    meaning("int_lin_ne", "CIc", |a| dot(a) != a[2][0]),
    meaning("int_lin_le", "CIc", |a| dot(a) <= a[2][0]),
    meaning("bool_lin_eq", "CBi", |a| dot(a) == a[2][0]),
    meaning("bool_lin_le", "CBc", |a| dot(a) <= a[2][0]),
    meaning("set_in", "is", |a| a[1].contains(&a[0][0])),
    meaning("bool_eq", "bb", |a| a[0] == a[1]),
    meaning("bool_not", "bb", |a| a[0] != a[1]),
    meaning("bool_xor", "bb", |a| a[0] != a[1]),
    meaning("bool_le", "bb", |a| a[0] <= a[1]),
    meaning("bool_lt", "bb", |a| a[0] < a[1]),
    meaning("bool_and", "bb", |a| a[0][0] + a[1][0] == 2),
    meaning("bool_or", "bb", |a| a[0][0] + a[1][0] > 0),
    meaning("bool_clause", "BK", |a| a[0].contains(&1) || a[1].contains(&0)),
    meaning("array_bool_and", "B", |a| !a[0].contains(&0)),
    meaning("array_bool_or", "B", |a| a[0].contains(&1)),
    meaning("array_bool_xor", "B", |a| a[0].iter().sum::<i128>() % 2 == 1),
];

pub const FUNCTIONS: &[Meaning] = &[
    meaning("bool2int", "bi", |a| a[0] == a[1]),
    meaning("bool_and", "bbb", |a| a[0][0] & a[1][0] == a[2][0]),
    meaning("bool_or", "bbb", |a| a[0][0] | a[1][0] == a[2][0]),
    meaning("bool_xor", "bbb", |a| a[0][0] ^ a[1][0] == a[2][0]),
    meaning("array_bool_and", "Bb", |a| a[0].contains(&0) == (a[1][0] == 0)),
    meaning("array_bool_or", "Bb", |a| a[0].contains(&1) == (a[1][0] == 1)),
    meaning("int_plus", "iii", |a| a[0][0] + a[1][0] == a[2][0]),
    meaning("int_negate", "ii", |a| -a[0][0] == a[1][0]),
    meaning("int_times", "iii", |a| a[0][0] * a[1][0] == a[2][0]),
    meaning("int_div", "iii", |a| a[0][0].checked_div(a[1][0]) == Some(a[2][0])),
    meaning("int_mod", "iii", |a| a[0][0].checked_rem(a[1][0]) == Some(a[2][0])),
    meaning("int_pow", "iii", |a| power(a[0][0], a[1][0]) == Some(a[2][0])),
    meaning("int_abs", "ii", |a| a[0][0].abs() == a[1][0]),
    meaning("int_min", "iii", |a| a[0][0].min(a[1][0]) == a[2][0]),
    meaning("int_max", "iii", |a| a[0][0].max(a[1][0]) == a[2][0]),
    meaning("array_int_minimum", "iI", |a| a[1].iter().min() == a[0].first()),
    meaning("array_int_maximum", "iI", |a| a[1].iter().max() == a[0].first()),
    meaning("array_int_element", "iCi", element),
    meaning("array_var_int_element", "iIi", element),
    meaning("array_bool_element", "iFb", element),
    meaning("array_var_bool_element", "iBb", element),
];

pub const GLOBALS: &[Meaning] = &[
    meaning("arcwise_all_different", "I", |a| are_distinct(a[0].iter())),
    meaning("arcwise_all_different_except", "Is", |a| {
        are_distinct(a[0].iter().filter(|x| !a[1].contains(x)))
    }),
    meaning("arcwise_table", "NT", is_row),
    meaning("arcwise_forbidden_table", "NT", |a| !is_row(a)),
    meaning("arcwise_regular", "Ia", is_accepted),
    meaning("arcwise_cumulative", "IIIi", cumulative),
    meaning("arcwise_disjunctive", "II", |a| disjunctive(a, false)),
    meaning("arcwise_disjunctive_strict", "II", |a| disjunctive(a, true)),
    meaning("arcwise_circuit", "Ic", circuit),
    meaning("arcwise_subcircuit", "Ic", subcircuit),
    meaning("arcwise_cumulative_opt", "IIIiB", |a| {
        cumulative(&present(a, 3)) && a[1].iter().chain(&a[2]).all(|&x| x >= 0)
    }),
    meaning("arcwise_disjunctive_opt", "IIB", |a| {
        disjunctive(&present(a, 2), false) && a[1].iter().all(|&x| x >= 0)
    }),
    meaning("arcwise_disjunctive_strict_opt", "IWB", |a| disjunctive(&present(a, 2), true)),
    meaning("arcwise_inverse", "IcIc", |a| leads_back(a, 0, 2) && leads_back(a, 2, 0)),
    meaning("arcwise_lex_less", "IJ", |a| a[0] < a[1]),
    meaning("arcwise_lex_lesseq", "IJ", |a| a[0] <= a[1]),
    meaning("arcwise_nvalue", "Ii", |a| BTreeSet::from_iter(&a[0]).len() as i128 == a[1][0]),
    meaning("arcwise_increasing", "If", |a| a[0].windows(2).all(|pair| pair[0] + a[1][0] <= pair[1])),
    meaning("arcwise_arg_max", "Nci", |a| is_first(a, a[0].iter().max())),
    meaning("arcwise_arg_min", "Nci", |a| is_first(a, a[0].iter().min())),
    meaning("arcwise_value_precede_chain", "ID", |a| {
        let follows = |at: usize, pair: &[i128]| a[0][at] != pair[1] || a[0][..at].contains(&pair[0]);
        (0..a[0].len()).all(|at| a[1].windows(2).all(|pair| follows(at, pair)))
    }),
    meaning("arcwise_bin_packing", "JcIW", |a| {
        let load =
            |bin| a[2].iter().zip(&a[3]).filter(|item| *item.0 == bin).map(|item| item.1).sum::<i128>();
        a[2].iter().all(|&bin| at(&a[0], a[1][0], bin).is_some())
            && (a[1][0]..).zip(&a[0]).all(|(bin, &total)| load(bin) == total)
    }),
    meaning("arcwise_diffn", "IIWWf", diffn),
    meaning("arcwise_count", "Iii", |a| count(&a[0], a[1][0]) == a[2][0]),
    meaning("arcwise_global_cardinality", "JCI", |a| a[1].iter().map(|&x| count(&a[0], x)).eq(a[2].clone())),
];

fn dot(a: Arguments<'_>) -> i128 {
    a[0].iter().zip(&a[1]).map(|(weight, value)| weight * value).sum()
}

/// A negative exponent gives `1 div base^-exponent`.
fn power(base: i128, exponent: i128) -> Option<i128> {
    match (base, exponent) {
        (1 | -1, _) => Some(if exponent % 2 == 0 { 1 } else { base }),
        (0, ..=-1) => None,
        (0, 1..) | (_, ..=-1) => Some(0),
        _ => base.checked_pow(exponent.try_into().ok()?),
    }
}

/// The element at `index` of an array whose indexes start at `first`.
fn at(array: &[i128], first: i128, index: i128) -> Option<i128> {
    array.get(usize::try_from(index - first).ok()?).copied()
}

fn element(a: Arguments<'_>) -> bool {
    at(&a[1], 1, a[0][0]) == Some(a[2][0])
}

fn count(values: &[i128], wanted: i128) -> i128 {
    values.iter().filter(|&&value| value == wanted).count() as i128
}

/// Whether the third argument is the first index at which the array has `wanted`.
fn is_first(a: Arguments<'_>, wanted: Option<&i128>) -> bool {
    (a[1][0]..).zip(&a[0]).find(|item| Some(item.1) == wanted).is_some_and(|item| item.0 == a[2][0])
}

fn diffn(a: Arguments<'_>) -> bool {
    let is_flat = |i: usize| a[4][0] == 0 && (a[2][i] == 0 || a[3][i] == 0);
    let passes =
        |i: usize, j: usize| is_flat(i) || (0..2).any(|axis| a[axis][i] + a[axis + 2][i] <= a[axis][j]);
    (0..a[0].len()).all(|i| (0..i).all(|j| passes(i, j) || passes(j, i)))
}

fn are_distinct<T: Ord>(mut values: impl Iterator<Item = T>) -> bool {
    let mut seen = BTreeSet::new();
    values.all(|value| seen.insert(value))
}

fn is_row(a: Arguments<'_>) -> bool {
    a[1].chunks(a[0].len()).any(|row| row == a[0])
}

fn is_accepted(a: Arguments<'_>) -> bool {
    let step = |state: i128, letter| {
        let column = a[1].iter().position(|known| known == letter)?;
        Some(a[2][(state as usize - 1) * a[1].len() + column]).filter(|&next| next != 0)
    };
    a[0].iter().try_fold(a[3][0], step).is_some_and(|state| a[4].contains(&state))
}

fn cumulative(a: Arguments<'_>) -> bool {
    let load =
        |time| (0..a[0].len()).filter(move |&i| a[0][i] <= time && time < a[0][i] + a[1][i]).map(|i| a[2][i]);
    a[1].iter().chain(&a[2]).all(|&amount| amount >= 0)
        && a[3][0] >= 0
        && a[0].iter().all(|&time| load(time).sum::<i128>() <= a[3][0])
}

fn disjunctive(a: Arguments<'_>, strict: bool) -> bool {
    let tasks: Vec<_> = a[0].iter().zip(&a[1]).filter(|&(_, &duration)| strict || duration != 0).collect();
    let are_apart = |(s, d): (&i128, &i128), (t, e): (&i128, &i128)| s + d <= *t || t + e <= *s;
    (0..tasks.len()).all(|i| *tasks[i].1 >= 0 && (0..i).all(|j| are_apart(tasks[i], tasks[j])))
}

fn circuit(a: Arguments<'_>) -> bool {
    let first = a[1][0];
    let tour = std::iter::successors(at(&a[0], first, first), |&node| at(&a[0], first, node));
    let tour: Vec<_> = tour.take(a[0].len()).collect();
    tour.len() == a[0].len() && are_distinct(tour.iter()) && tour.last().is_none_or(|&last| last == first)
}

fn subcircuit(a: Arguments<'_>) -> bool {
    let next = |&node: &i128| at(&a[0], a[1][0], node);
    let visited = Vec::from_iter((a[1][0]..).take(a[0].len()).filter(|node| next(node) != Some(*node)));
    let tour = std::iter::successors(visited.first().and_then(next), next).take(visited.len());
    BTreeSet::from_iter(tour).iter().eq(&visited) && are_distinct(a[0].iter())
}

/// With only the present tasks in the first so many `lists`. The presences come last.
fn present(a: Arguments<'_>, lists: usize) -> Vec<Vec<i128>> {
    let kept = |list: &Vec<i128>| {
        list.iter().zip(&a[a.len() - 1]).filter(|task| *task.1 == 1).map(|task| *task.0).collect()
    };
    a[..lists].iter().map(kept).chain(a[lists..].iter().cloned()).collect()
}

fn leads_back(a: Arguments<'_>, from: usize, to: usize) -> bool {
    (a[from + 1][0]..).zip(&a[from]).all(|(index, &image)| at(&a[to], a[to + 1][0], image) == Some(index))
}
