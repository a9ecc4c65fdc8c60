//! Intermediate results that may lie beyond the solver's range.

use std::fmt::Write;

use crate::run::run;

/// Thirty dice in rising order, whose product with `shift` added at each step is `p30`, as `last` says.
fn dice(shift: i64, last: &str) -> String {
    let (mut variables, mut constraints) = ("var 1..1: p0;\n".to_owned(), String::new());
    for die in 1..=30 {
        // As MiniZinc does, state the naive bounds while they fit 64 bits.
        let bound = 6_i64.checked_pow(die).filter(|_| shift == 0);
        let domain = bound.map_or("int".to_owned(), |bound| format!("0..{bound}"));
        writeln!(variables, "var 0..6: d{die} :: output_var; var {domain}: t{die}; var {domain}: p{die};")
            .unwrap();
        let (before, product) = (die - 1, if shift == 0 { 'p' } else { 't' });
        writeln!(constraints, "constraint int_times(p{before}, d{die}, {product}{die});").unwrap();
        match shift {
            0 => writeln!(constraints, "constraint int_eq(t{die}, 0);").unwrap(),
            _ => writeln!(constraints, "constraint int_plus(t{die}, {shift}, p{die});").unwrap(),
        }
        if die > 1 {
            writeln!(constraints, "constraint int_le(d{before}, d{die});").unwrap();
        }
    }
    let dice: Vec<_> = (1..=30).map(|die| format!("d{die}")).collect();
    let (ones, dice) = (["1"; 30].join(", "), dice.join(", "));
    format!(
        "{variables}var 0..180: sum;\n{constraints}\
         constraint int_lin_eq([{ones}, -1], [{dice}, sum], 0);\n{last};"
    )
}

#[test]
fn a_product_of_dice_is_bounded_by_their_sum() {
    let result = run(dice(0, "constraint int_lin_eq([1, -2], [p30, sum], 0); solve satisfy"), "-a");
    let mut solutions = result.solutions();
    solutions.sort();
    // 4 × 4 × 5 = 2 × (27 + 13)
    assert_eq!(solutions, [vec![0; 30], [&[1; 27][..], &[4, 4, 5]].concat()]);
    assert!(result.is_complete(), "{result:?}");
}

#[test]
fn a_product_that_is_only_compared_may_be_huge() {
    let result = run(dice(0, "constraint int_le(1000, p30); solve maximize sum"), "");
    assert!(result.is_complete() && result.solutions() == [[6; 30]], "{result:?}");
}

#[test]
fn a_verdict_stands_where_no_solution_has_a_large_value() {
    // Each step multiplies by a die and adds 1, so 29 blanks and then a 3 give 4, as do 27 and three 1s.
    let result = run(dice(1, "constraint int_eq(p30, 4); solve satisfy"), "-a");
    let mut solutions = result.solutions();
    solutions.sort();
    assert_eq!(solutions, [[&[0; 29][..], &[3]].concat(), [&[0; 27][..], &[1; 3]].concat()]);
    assert!(result.is_complete(), "{result:?}");
}

#[test]
fn two_huge_results_are_not_taken_for_equal() {
    let model = "var 4000000000..4000000001: x :: output_var; var int: p;
        constraint int_times(x, x, p); constraint int_times(5000000000, 5000000000, p); solve satisfy;";
    assert!(run(model, "").solutions().is_empty());
}

#[test]
fn a_bound_beyond_the_range_is_not_dropped() {
    let model = "var {2, 3000000000}: x :: output_var; var 0..8000000000000000000: p;
        constraint int_times(x, x, p); solve maximize x;";
    assert_eq!(run(model, "").solutions(), [[2]]);
}

/// A random circuit on three small domains of large values, and its solutions by 128-bit arithmetic.
fn circuit(random: &mut fastrand::Rng) -> Option<(String, Vec<Vec<i64>>)> {
    const VALUES: [i64; 9] = [-(1 << 40), -3_000_000_000, -2, -1, 0, 1, 3, 1 << 31, (1 << 40) + 1];
    let (mut variables, mut constraints, mut rows) = (String::new(), String::new(), vec![Vec::new()]);
    for var in 0..3 {
        let domain = random.choose_multiple(VALUES, 3);
        writeln!(variables, "var {{{}, {}, {}}}: v{var} :: output_var;", domain[0], domain[1], domain[2])
            .unwrap();
        let extend = |row: Vec<i128>| domain.iter().map(move |&value| [&row[..], &[value.into()]].concat());
        rows = rows.into_iter().flat_map(extend).collect();
    }
    for var in 3..6 {
        let (a, b, exponent) = (random.usize(..var), random.usize(..var), random.u32(..4));
        let (call, function): (_, &dyn Fn(i128, i128) -> Option<i128>) = match random.u8(..9) {
            0 => (format!("int_plus(v{a}, v{b}"), &i128::checked_add),
            1 => (format!("int_max(v{a}, v{b}"), &|a, b| Some(a.max(b))),
            2 => (format!("int_min(v{a}, v{b}"), &|a, b| Some(a.min(b))),
            3 => (format!("int_abs(v{a}"), &|a, _| a.checked_abs()),
            4 => (format!("int_pow(v{a}, {exponent}"), &|a, _| a.checked_pow(exponent)),
            _ => (format!("int_times(v{a}, v{b}"), &i128::checked_mul),
        };
        writeln!(variables, "var int: v{var};").unwrap();
        writeln!(constraints, "constraint {call}, v{var});").unwrap();
        for row in &mut rows {
            row.push(function(row[a], row[b])?);
        }
    }
    let (other, truth) = (random.usize(..5), random.bool());
    let (name, holds) =
        random.choice([("le", i128::le as fn(&_, &_) -> _), ("eq", i128::eq), ("ne", i128::ne)])?;
    writeln!(constraints, "constraint int_{name}_reif(v5, v{other}, {truth});").unwrap();
    rows.retain(|row| holds(&row[5], &row[other]) == truth);
    let solutions = rows.iter().map(|row| row[..3].iter().map(|&value| value as i64).collect());
    Some((format!("{variables}{constraints}solve satisfy;"), solutions.collect()))
}

#[test]
fn random_circuits_get_the_right_verdict_or_none() {
    let mut random = fastrand::Rng::with_seed(1);
    let cases = 300 * std::env::var("ARCWISE_CASES").map_or(1, |factor| factor.parse().unwrap());
    let mut verdicts = 0;
    for case in 0..cases {
        let (model, right) = std::iter::repeat_with(|| circuit(&mut random)).flatten().next().unwrap();
        let result = run(&model, ["-a -t 300", "-a -t 300 --inference mac"][case % 2]);
        let found = result.solutions();
        assert!(found.iter().all(|solution| right.contains(solution)), "{model}\n{result:?}");
        if result.is_complete() {
            assert_eq!(found.len(), right.len(), "{model}");
            verdicts += 1;
        } else {
            // A cycle over a huge domain, as in `max(x, y) < x`, lasts until the time limit.
            assert!(
                result.status == Some(0) || result.err.contains("the range of this solver"),
                "{model}\n{result:?}"
            );
        }
    }
    assert!(2 * verdicts > cases, "only {verdicts} verdicts");
}
