//! Search annotations.

use crate::run::run;

fn order_of_values(choice: &str) -> Vec<i64> {
    let solve = format!("solve :: int_search([x], input_order, {choice}, complete) satisfy;");
    let result = run(format!("var {{1, 2, 3, 8, 20}}: x :: output_var; {solve}"), "-a");
    assert!(result.is_complete() && result.err.is_empty(), "{result:?}");
    result.solutions().concat()
}

#[test]
fn value_choices_give_their_orders() {
    for choice in ["indomain", "indomain_min", "indomain_split", "indomain_interval", "outdomain_max"] {
        assert_eq!(order_of_values(choice), [1, 2, 3, 8, 20], "{choice}");
    }
    for choice in ["indomain_max", "indomain_reverse_split", "outdomain_min"] {
        assert_eq!(order_of_values(choice), [20, 8, 3, 2, 1], "{choice}");
    }
    assert_eq!(order_of_values("indomain_median"), [3, 2, 8, 1, 20]);
    assert_eq!(order_of_values("outdomain_median"), [20, 1, 8, 2, 3]);
    assert_eq!(order_of_values("indomain_middle"), [8, 3, 2, 1, 20]);
    for choice in ["indomain_random", "indomain_split_random", "outdomain_random"] {
        let mut values = order_of_values(choice);
        values.sort_unstable();
        assert_eq!(values, [1, 2, 3, 8, 20], "{choice}");
    }
}

#[test]
fn variable_choices_pick_their_variables() {
    let domains = ["1..4", "2..3", "1..9", "0..3", "{1, 2, 30}", "{1, 7, 8}"];
    let variables: String =
        (0..).zip(domains).map(|(i, set)| format!("var {set}: v{i} :: output_var;")).collect();
    let choices = ["input_order", "first_fail", "anti_first_fail", "smallest", "largest", "max_regret"];
    for (wanted, choice) in choices.into_iter().enumerate() {
        // Only the variable that is chosen first can take its largest value.
        let maxima = [4, 3, 9, 3, 30, 8];
        let flags =
            (0..6).map(|i| format!("var bool: b{i}; constraint int_eq_reif(v{i}, {}, b{i});", maxima[i]));
        let model = format!(
            "{variables}{} constraint bool_lin_le([1,1,1,1,1,1], [b0,b1,b2,b3,b4,b5], 1);
             solve :: int_search([v0,v1,v2,v3,v4,v5], {choice}, indomain_max, complete) satisfy;",
            flags.collect::<String>()
        );
        assert_eq!(run(model, "").solutions()[0][wanted], maxima[wanted], "{choice}");
    }
}

#[test]
fn stages_run_in_turn() {
    let model = "var 1..5: x :: output_var; var bool: big :: output_var; constraint int_le_reif(4, x, big);
        array [1..1] of var int: all = [x];
        solve :: seq_search([bool_search([big], input_order, indomain_max, complete),
                             seq_search([int_search(all, input_order, indomain_min)])]) satisfy;";
    assert_eq!(run(model, "-a").solutions(), [[4, 1], [5, 1], [1, 0], [2, 0], [3, 0]]);
}

#[test]
fn restarts_happen_and_the_search_stays_complete() {
    let pigeons = "var 1..5: a; var 1..5: b; var 1..5: c; var 1..5: d; var 1..5: e; var 1..5: f;
        array [1..6] of var int: all = [a, b, c, d, e, f];
        constraint arcwise_all_different(all) :: value_propagation;
        solve :: int_search(all, dom_w_deg, indomain_random, complete)";
    for policy in ["luby(2)", "linear(2)", "geometric(1.5, 2)", "constant(10)", "none"] {
        let result = run(format!("{pigeons} :: restart_{policy} satisfy;"), "-s -t 500");
        assert_eq!(result.statistic("restarts") > 0.0, policy != "none", "{policy}");
        assert!(result.out.contains("UNSATISFIABLE") || policy == "constant(10)", "{policy}");
    }
}

#[test]
fn the_seed_decides_random_choices() {
    let model =
        "var 1..1000000: x :: output_var; solve :: int_search([x], input_order, indomain_random) satisfy;";
    assert_eq!(run(model, "-r 5").out, run(model, "-r 5").out);
    assert_ne!(run(model, "-r 5").out, run(model, "-r -6").out);
}

#[test]
fn an_unknown_annotation_is_one_warning() {
    let model = "var 1..1: x :: output_var :: odd(\"a;)\", [1.5, {2}]) :: odd :: var_is_introduced;\n\
                 solve :: int_search([x], impact, indomain_min, complete) :: cold_start([x], [1]) satisfy;";
    let result = run(model, "");
    assert_eq!(result.solutions(), [[1]]);
    let warning = |place, name| {
        format!("<stdin>:{place}: warning: the annotation `{name}` is not supported, and is ignored\n")
    };
    assert_eq!(
        result.err,
        warning("1:30", "odd") + &warning("2:26", "impact") + &warning("2:61", "cold_start")
    );
}
