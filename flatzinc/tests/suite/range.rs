//! Unbounded variables, and arithmetic beyond the solver's range.

use crate::run::{Run, run};

fn unbounded(constraints: &[&str], goal: &str, flags: &str) -> Run {
    let constraints: String = constraints.iter().map(|call| format!("constraint {call};\n")).collect();
    let variables = "var int: x :: output_var;\nvar int: y :: output_var;\nvar int: z :: output_var;\n";
    run(format!("{variables}{constraints}solve {goal};"), flags)
}

fn assert_no_verdict(result: &Run, complaint: &str) {
    assert_eq!(result.status, Some(1), "{result:?}");
    assert!(result.err.contains(complaint) && !result.out.contains("====="), "{result:?}");
}

#[test]
fn bounds_are_inferred_through_a_chain_in_any_order() {
    let calls = ["int_times(y, y, z)", "int_lin_eq([1000, -1], [x, y], -1)", "set_in(x, 1000000..1000001)"];
    let result = unbounded(&calls, "maximize z", "");
    assert_eq!(result.solutions(), [[1_000_001, 1_000_001_001, 1_000_001_001_i64.pow(2)]]);
    assert!(result.is_complete());
}

#[test]
fn bounds_are_inferred_back_from_a_product() {
    let result = unbounded(&["int_times(x, y, z)", "int_eq(z, 6)"], "satisfy", "-a");
    assert!(result.is_complete() && result.solutions().len() == 8, "{result:?}");
}

#[test]
fn a_solution_needs_no_bounds() {
    let result = unbounded(&["int_lt(x, y)", "int_plus(x, y, z)", "int_le(10000000000, x)"], "satisfy", "");
    let [x, y, z] = result.solutions()[0][..] else { panic!("{result:?}") };
    assert!(result.status == Some(0) && (10_000_000_000..y).contains(&x) && x + y == z);
}

#[test]
fn an_optimum_stands_where_better_solutions_would_be_in_range() {
    let calls = ["int_le(3, x)", "int_le(4, y)", "int_plus(x, y, z)", "int_ne(z, 7)", "int_ne(x, 4)"];
    let result = unbounded(&calls, "minimize z", "");
    assert!(result.is_complete() && result.solutions() == [[3, 5, 8]], "{result:?}");
}

#[test]
fn a_refutation_stands_where_it_needs_no_unbounded_variable() {
    let calls = ["set_in(x, 1..3)", "set_in(y, 1..3)", "int_times(x, y, 5)", "int_lt(x, z)"];
    let result = unbounded(&calls, "satisfy", "");
    assert!(result.is_complete() && result.solutions().is_empty(), "{result:?}");
}

#[test]
fn solutions_beyond_the_range_are_not_denied() {
    let calls = ["set_in(x, 3000000000..4000000000)", "int_times(x, x, y)", "int_times(y, y, z)"];
    assert_no_verdict(&unbounded(&calls, "satisfy", ""), "there is no solution within");
    let calls = ["int_le(4611686018427387902, x)", "int_eq(y, 0)", "int_eq(z, 0)"];
    let result = unbounded(&calls, "satisfy", "-a");
    assert_no_verdict(&result, "there is no other solution within");
    assert_eq!(result.solutions().len(), 2);
    assert_no_verdict(&run("var 4611686018427387904..4611686018427387905: x; solve satisfy;", ""), "within");
}

#[test]
fn a_sum_may_be_compared_with_any_64_bit_constant() {
    let calls = [
        "int_lin_eq([9000000000000000000, 1], [x, y], 9000000000000000005)",
        "set_in(y, 0..9)",
        "int_eq(x, z)",
    ];
    let result = unbounded(&calls, "satisfy", "-a");
    assert!(result.is_complete() && result.solutions() == [[1, 5, 1]], "{result:?}");
}

#[test]
fn a_constant_beyond_the_range_is_refused() {
    assert_no_verdict(
        &unbounded(&["int_times(x, y, 9000000000000000000)"], "satisfy", ""),
        "4:28: error: this constant is beyond",
    );
    assert_no_verdict(
        &unbounded(&["int_le(x, 9223372036854775808)"], "satisfy", ""),
        "4:22: error: this integer is beyond",
    );
}
