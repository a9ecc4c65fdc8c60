//! Time limits, signals and big models.

use std::fmt::Write;

use crate::run::{UNKNOWN, UNSATISFIABLE, command, finish, run};

/// Propagating this moves the bounds by one at a time.
const SLOW_CYCLE: &str = "var 0..1000000000000000: x; var 0..1000000000000000: y;
    constraint int_lt(x, y); constraint int_lt(y, x); solve satisfy;";

/// Pigeons in as many holes as `cost` allows: the optimum comes at once, and its proof never.
fn pigeons() -> String {
    let mut text = String::from("var 1..40: cost :: output_var;\n");
    for pigeon in 0..40 {
        writeln!(text, "var 1..40: p{pigeon}; constraint int_le(p{pigeon}, cost);").unwrap();
        (0..pigeon).for_each(|other| writeln!(text, "constraint int_ne(p{pigeon}, p{other});").unwrap());
    }
    text + "solve :: int_search([p0], input_order, indomain_min, complete) minimize cost;"
}

#[test]
fn the_time_limit_ends_a_slow_cycle() {
    let result = run(SLOW_CYCLE, "-t 100");
    assert!(result.status == Some(0) && [UNKNOWN, UNSATISFIABLE].contains(&&*result.out), "{result:?}");
}

#[test]
fn the_time_limit_ends_reading() {
    let mut child = command().args(["-t", "50", "-"]).spawn().unwrap();
    let _never_closed = child.stdin.take();
    let result = finish(child);
    assert_eq!((result.status, &*result.out), (Some(0), UNKNOWN));
}

#[test]
fn the_time_limit_keeps_the_best_solution() {
    let result = run(pigeons(), "-t 1500");
    assert_eq!((result.status, &*result.out), (Some(0), "cost = 40;\n----------\n"));
}

#[cfg(unix)]
#[test]
fn a_signal_keeps_the_best_solution() {
    use std::io::{BufRead, BufReader};

    for signal in ["TERM", "INT"] {
        let mut child = crate::run::start(pigeons(), "-v");
        let mut log = BufReader::new(child.stderr.take().unwrap()).lines();
        assert!(log.any(|line| line.unwrap().contains("objective 40")));
        let kill = format!("kill -{signal} {}", child.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let result = finish(child);
        assert_eq!((result.status, &*result.out), (Some(0), "cost = 40;\n----------\n"));
    }
}

#[test]
fn long_chains_overflow_no_stack() {
    const LAST: i64 = 100_000;
    let chain = |domain: &str, link: fn(i64) -> String, end: &str| {
        let variables: String = (0..LAST).map(|i| format!("var {domain}: v{i};\n")).collect();
        let links: String = (0..LAST).rev().map(|i| format!("constraint {};\n", link(i))).collect();
        format!("{variables}var {domain}: v{LAST} :: output_var;\n{links}constraint {end};\nsolve satisfy;")
    };
    let alternating = chain("0..1", |i| format!("int_ne(v{i}, v{})", i + 1), "int_eq(v0, 1)");
    assert_eq!(run(alternating, "-a").solutions(), [[1]]);
    let aliases = chain("int", |i| format!("int_plus(v{i}, 1, v{})", i + 1), "set_in(v0, {7})");
    assert_eq!(run(aliases, "-a").solutions(), [[LAST + 7]]);
    let deep = chain("0..2", |i| format!("int_ne(v{i}, v{})", i + 1), &format!("int_eq(v{LAST}, 2)"));
    for flags in ["", "--inference mac"] {
        assert_eq!(run(&deep, flags).solutions(), [[2]]);
    }
}

#[test]
fn deep_nesting_overflows_no_stack() {
    let nested = |open: &str, close: &str| open.repeat(100_000) + "b" + &close.repeat(100_000);
    let result = run(format!("var 1..1: x :: output_var :: {}; solve satisfy;", nested("a(", ")")), "");
    assert_eq!(result.solutions(), [[1]]);
    for (model, complaint) in [
        (format!("solve :: {} satisfy;", nested("seq_search([", "])")), "nested more than 200 deep"),
        (format!("constraint int_eq({}, 1);", nested("[", "]")), "expected a value, found `[`"),
    ] {
        let result = run(model, "");
        assert!(result.status == Some(1) && result.err.contains(complaint), "{result:?}");
    }
}
