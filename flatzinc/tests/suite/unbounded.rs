//! Objectives that have no bound.

use crate::run::{Run, run};

const UNBOUNDED: &str = "=====UNBOUNDED=====\n";

fn solve(constraints: &[&str], goal: &str) -> Run {
    let constraints: String = constraints.iter().map(|call| format!("constraint {call};\n")).collect();
    run(
        format!("var int: x :: output_var; var int: y; var int: z; var bool: b;\n{constraints}solve {goal};"),
        "-t 20000",
    )
}

#[test]
fn a_ray_proves_that_there_is_no_best() {
    for (constraints, goal) in [
        (&[][..], "maximize x"),
        (&["int_le(x, 5)"], "minimize x"),
        (&["int_le(0, y)", "int_lin_eq([1, -1000], [x, y], 7)", "int_ne(x, 1007)"], "maximize x"),
        (&["set_in(y, 2..3)", "int_le(0, z)", "int_times(y, z, x)"], "maximize x"),
        (&["int_le(1, y)", "int_le(1, z)", "int_times(y, z, x)"], "maximize x"),
        (&["int_le(y, -1)", "int_abs(y, x)"], "maximize x"),
        (&["int_le(0, y)", "int_le(0, z)", "int_min(y, z, x)"], "maximize x"),
        (&["int_le(0, x)", "int_le_reif(x, 10, b)"], "maximize x"),
        (&["array_var_int_element(z, [3, y], x)"], "minimize x"),
    ] {
        let result = solve(constraints, goal);
        assert!(result.status == Some(0) && result.out == UNBOUNDED, "{constraints:?}: {result:?}");
    }
}

#[test]
fn a_ray_ends_a_search_that_climbs_in_small_steps() {
    let goal = ":: int_search([x], input_order, indomain_min, complete) maximize x";
    assert_eq!(solve(&["int_le(0, x)"], goal).out, UNBOUNDED);
}

#[test]
fn a_ray_is_no_use_without_a_solution() {
    let result = solve(&["set_in(y, 2..3)", "int_times(y, y, 5)"], "maximize x");
    assert!(result.is_complete() && result.solutions().is_empty(), "{result:?}");
}

#[test]
fn a_bound_that_only_the_search_finds_is_respected() {
    for constraints in [
        &["int_le_reif(x, 10, b)", "bool_eq(b, true)"][..],
        &["int_le_reif(x, 10, b)", "int_le_imp(x, 7, c)", "bool_clause([b, c], [])"],
        &["int_lin_le([1, -1], [x, y], 0)", "int_le_reif(11, y, false)"],
    ] {
        let constraints: String = constraints.iter().map(|call| format!("constraint {call};")).collect();
        let variables = "var int: x :: output_var; var int: y; var bool: b; var bool: c;";
        let result = run(format!("{variables}{constraints} solve maximize x;"), "");
        assert!(result.is_complete() && result.solutions() == [[10]], "{constraints}: {result:?}");
    }
}

#[test]
fn a_bound_beyond_the_range_is_neither_an_optimum_nor_none() {
    for result in [
        solve(&["int_le(x, 9223372036854775807)"], "maximize x"),
        solve(&["int_lin_le([1, -4], [x, y], 0)", "int_le(y, 4000000000000000000)"], "maximize x"),
        solve(&["set_in(x, 0..9223372036854775807)"], "maximize x"),
        run("var -9223372036854775807..9223372036854775807: x; solve maximize x;", ""),
        run("var int: x; var -9223372036854775807..9223372036854775807: y = x; solve maximize x;", ""),
    ] {
        assert!(result.status == Some(1) && !result.out.contains("====="), "{result:?}");
        assert!(result.err.contains("there is no better solution within"), "{result:?}");
    }
}
