//! Models that are refused.

use crate::run::run;

#[test]
fn errors_give_the_place_and_the_cause() {
    for (item, wanted) in [
        ("constraint no_such_thing(x);", "2:12: `no_such_thing` is not a known constraint"),
        ("constraint int_times_reif(x, x, x, true);", "2:12: `int_times_reif` is not a known constraint"),
        ("constraint int_eq(x, 1.0);", "2:22: floats are supported only as coefficients"),
        ("var 0.0..1.0: f;", "2:15: `f` is a float variable"),
        ("var float: f;", "2:12: `f` is a float variable"),
        ("var set of 1..3: s;", "2:1: set variables are not supported"),
        ("constraint int_eq(x,;", "2:21: expected a value, found `;`"),
        ("constraint int_eq(x 1);", "2:21: expected `,` or `)`, found `1`"),
        ("constraint int_eq(x);", "2:12: `int_eq` has too few arguments"),
        ("constraint int_eq(x, x, x);", "2:12: `int_eq` has too many arguments"),
        ("constraint int_eq(x, y);", "2:22: `y` is not declared"),
        ("constraint int_eq(x, [1]);", "2:22: expected an integer or a Boolean, found an array"),
        ("constraint bool_not(x, true);", "2:21: expected a Boolean, found an integer"),
        ("constraint int_lin_le([x], [x], 1);", "2:23: expected a constant, found a variable"),
        (
            "constraint int_lin_le([1, 2], [x], 1);",
            "2:12: `int_lin_le` needs arrays of one length, not 2 and 1",
        ),
        (
            "constraint arcwise_table([x, x], [1, 2, 3]);",
            "2:12: `arcwise_table` needs at least one variable, and",
        ),
        ("constraint arcwise_regular([x], 1..1, [2], 1, {1});", "2:12: `arcwise_regular` names a state that"),
        ("var 1..2: x;", "2:11: `x` is already declared"),
        ("array [1..2] of int: a = [1];", "2:22: this array is declared with 2 elements, but has 1"),
        ("array [1..1] of int: a = [1]; int: b = a[2];", "2:40: `a` has no element 2"),
        (
            "array [1..1] of var int: a :: output_array([1..2]) = [x];",
            "2:26: the index sets in `output_array`",
        ),
        ("/* é */ é", "2:9: unexpected character 'é'"),
        ("int: n = 12abc;", "2:10: `12abc` is not a number"),
        ("var 1..2: y :: a(\"b);", "2:18: this string is not closed"),
        ("include \"globals.mzn\";", "2:1: this is MiniZinc, not FlatZinc"),
        ("solve satisfy;", "3:1: expected the end of the file, found `solve`"),
    ] {
        let result = run(format!("var 1..3: x;\n{item}\nsolve satisfy;"), "");
        let (place, cause) = wanted.split_once(' ').unwrap();
        assert!(result.err.starts_with(&format!("<stdin>:{place} error: {cause}")), "{item}: {result:?}");
        assert_eq!((result.status, &*result.out), (Some(1), ""));
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let model = br#"array [1..2] of int: w = [1, -0x2]; var {1, 3}: x :: a("\"", 1.5e3); /* c */
        constraint int_lin_le(w, [x, x], 10); solve :: int_search([x], smallest, indomain) minimize x;"#;
    assert!(run(model, "").is_complete());
    for length in 0..model.len() {
        assert_eq!(run(&model[..length], "").status, Some(1), "{length}");
    }
}

#[test]
fn a_comment_need_not_be_unicode() {
    assert_eq!(run(b"% caf\xe9\nsolve satisfy;", "").out, "----------\n");
}
