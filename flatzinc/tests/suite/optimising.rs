//! Bounds, gaps and the log, and the forms in which MiniZinc states an optimisation.

use crate::run::{UNSATISFIABLE, run};

/// Sixty items of which half fit, with values that follow their weights closely.
fn knapsack() -> String {
    let weights = Vec::from_iter((0..60).map(|item: i64| 100 + item * item * 37 % 900));
    let values = Vec::from_iter(weights.iter().map(|weight| weight + 100));
    let items = Vec::from_iter((0..60).map(|item| format!("x{item}"))).join(",");
    let (room, values) = (weights.iter().sum::<i64>() / 2, format!("{values:?}").replace(']', ",-1]"));
    format!(
        "{} var 0..99999: gain :: output_var; constraint int_lin_le({weights:?}, [{items}], {room});
         constraint int_lin_eq({values}, [{items},gain], 0); solve maximize gain;",
        String::from_iter((0..60).map(|item| format!("var 0..1: x{item};")))
    )
}

#[test]
fn a_gap_stops_the_search_and_the_bound_is_reported() {
    let result = run(knapsack(), "--gap 0.2 -s -v");
    let (best, bound) = (result.statistic("objective"), result.statistic("objectiveBound"));
    assert!(best < bound && bound <= 1.2 * best && !result.out.contains("=========="), "{result:?}");
    assert!(result.err.contains(&format!("found a solution with objective {best}, bound ")), "{result:?}");
    assert_eq!(run(knapsack(), "--gap 5%").status, Some(2));
}

#[test]
fn a_proof_closes_the_gap() {
    let result = run("var 2..9: x :: output_var; constraint int_ne(x, 2); solve minimize x;", "-s");
    assert_eq!((result.statistic("objective"), result.statistic("objectiveBound")), (3.0, 3.0));
}

/// In floats, 0.1 + 0.2 is more than 0.3.
#[test]
fn fractional_coefficients_are_exact() {
    let model = |goal| {
        format!(
            "var 0..3: x :: output_var; var 0..3: y :: output_var; var float: a; var float: b; var float: cost;
             constraint int2float(x, a); constraint int2float(y, b); constraint float_lin_le([0.1, 0.2], [a, b], 0.3);
             constraint float_lin_eq([0.5, 1.25, -1.0], [a, b, cost], 0.0); solve {goal};"
        )
    };
    assert_eq!(run(model("satisfy"), "-a").solutions().len(), 6);
    assert_eq!(run(model("maximize cost"), "").solutions(), [[1, 1]]);
    assert_eq!(run(model("maximize cost"), "-s").statistic("objective"), 1.75);
}

#[test]
fn json_says_the_same_as_text() {
    let json = |most| {
        format!(
            r#"{{"variables": {{"x": {{"type": "int", "domain": [[1, 2], [5, 7]]}}, "y": {{"type": "int", "domain": [[1, 9]]}}}},
                "arrays": {{"both": {{"a": ["x", "y"]}}}}, "output": ["x", "y"], "version": "1.0",
                "constraints": [{{"id": "int_lin_eq", "args": [[1, 2], "both", {most}]}}],
                "solve": {{"method": "maximize", "objective": "x"}}}}"#
        )
    };
    assert_eq!(run(json(8), "").solutions(), [[6, 1]]);
    assert_eq!(run(json(2), "").out, UNSATISFIABLE);
}

#[test]
fn a_warm_start_comes_first_and_a_wrong_one_does_no_harm() {
    let first = |values| {
        let model = "var 1..9: x :: output_var; var 1..9: y :: output_var; constraint int_lin_eq([1, 1], [x, y], 10);";
        run(format!("{model} solve :: warm_start([x, y], {values}) satisfy;"), "").solutions()
    };
    assert_eq!([first("[7, 3]"), first("[7, 7]"), first("[20, 4]")], [[[7, 3]], [[7, 3]], [[6, 4]]]);
}

#[test]
fn a_priority_search_follows_the_search_of_the_chosen_variable() {
    let greatest = |var| format!("int_search([{var}], input_order, indomain_max, complete)");
    let first = |choice| {
        let model = "var 2..5: x :: output_var; var 1..5: y :: output_var; constraint int_ne(x, y);";
        let search =
            format!("priority_search([x, y], [{}, {}], {choice}, complete)", greatest("x"), greatest("y"));
        run(format!("{model} solve :: {search} satisfy;"), "").solutions()
    };
    assert_eq!([first("input_order"), first("smallest")], [[[5, 4]], [[4, 5]]]);
}

#[test]
fn a_predicate_may_be_printed_with_its_body() {
    let model = "predicate int_eq_imp(int: a,var int: b,var bool: r) = int_eq_reif(a,b,r);
                 var 1..3: x :: output_var; constraint int_eq_imp(2, x, true); solve satisfy;";
    assert_eq!(run(model, "-a").solutions(), [[2]]);
}
