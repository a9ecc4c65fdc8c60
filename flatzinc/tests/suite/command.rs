//! Flags, output and installing.

use std::fs;
use std::path::Path;

use crate::run::{UNSATISFIABLE, command, finish, run};

const UP_TO_THREE: &str =
    "var 1..3: x :: output_var; solve :: int_search([x], input_order, indomain_min, complete)";

#[test]
fn flags_decide_which_solutions_are_printed() {
    for (goal, flags, values, is_complete) in [
        ("satisfy", "", &[1][..], false),
        ("satisfy", "-i", &[1], false),
        ("satisfy", "-a", &[1, 2, 3], true),
        ("satisfy", "-a -n 2", &[1, 2], false),
        ("satisfy", "-n 5", &[1, 2, 3], true),
        ("satisfy", "-n 0", &[1, 2, 3], true),
        ("maximize x", "", &[3], true),
        ("maximize x", "-a", &[1, 2, 3], true),
        ("maximize x", "-i", &[1, 2, 3], true),
        ("maximize x", "-n 2", &[1, 2], false),
        ("minimize 7", "-a", &[1], true),
    ] {
        let result = run(format!("{UP_TO_THREE} {goal};"), flags);
        assert_eq!(
            (&result.solutions().concat()[..], result.is_complete()),
            (values, is_complete),
            "{goal} {flags}"
        );
    }
}

#[test]
fn a_limit_on_the_solutions_of_an_optimisation_gets_a_warning() {
    for (goal, flags, warns) in
        [("maximize x", "-n 1", true), ("maximize x", "-n 0", false), ("satisfy", "-n 1", false)]
    {
        let result = run(format!("{UP_TO_THREE} {goal};"), flags);
        assert_eq!(result.err.contains("warning: `-n 1` is meant for satisfaction"), warns, "{result:?}");
    }
}

#[test]
fn output_follows_the_specification() {
    let model = "\u{feff}% A comment.\r\npredicate p(array [int] of var int: a, var 1..2: b);\r\n\
        int: two = 0o2; float: unused = -1.5e-3; set of int: odd = {1, 3}; array [1..1] of set of int: sets = [1..2];
        array [1..2] of int: weights = [1, -0x1]; /* Another. */
        var 1..4: x; var bool: _b :: output_var = true; var 0..3: alias :: output_var = x;
        array [1..4] of var int: grid :: output_array([0..1, -1..0]) = [x, two, weights[2], alias];
        array [1..2] of var bool: flags :: output_array([1..2]) = [false, _b];
        array [1..0] of var int: none :: output_array([{}]) = [];
        constraint set_in(x, odd); constraint set_in(x, 2..infinity); solve satisfy;";
    let wanted = "_b = true;\nalias = 3;\ngrid = array2d(0..1, -1..0, [3, 2, -1, 3]);\n\
        flags = array1d(1..2, [false, true]);\nnone = array1d(1..0, []);\n----------\n==========\n";
    assert_eq!(run(model, "-a").out, wanted);
}

#[test]
fn an_empty_domain_is_unsatisfiable() {
    for variables in
        ["var 1..0: x;", "var {}: x; var int: y;", "var 1..2: x = 3;", "var 1..2: x; var 3..4: y = x;"]
    {
        assert_eq!(run(format!("{variables} solve satisfy;"), "").out, UNSATISFIABLE, "{variables}");
    }
}

#[test]
fn statistics_count_the_search() {
    let result = run(format!("{UP_TO_THREE} maximize x;"), "-s");
    assert_eq!(
        ["nodes", "failures", "nSolutions", "objective"].map(|name| result.statistic(name)),
        [4., 0., 3., 3.]
    );
    assert!(result.statistic("solveTime") >= 0.0 && result.out.ends_with("%%%mzn-stat-end\n"));
    assert_eq!(run("var 1..0: x; solve satisfy;", "-s").statistic("nodes"), 0.0);
}

#[test]
fn stronger_inference_fails_less() {
    let pairs = (0..5).flat_map(|i| (0..i).map(move |j| format!("constraint int_ne(p{i}, p{j});")));
    let pigeons: String = (0..5).map(|i| format!("var 1..4: p{i};")).chain(pairs).collect();
    let model = pigeons + "solve :: int_search([p0, p1, p2, p3, p4], input_order, indomain_min) satisfy;";
    let failures = ["backtrack", "mac", "probing"]
        .map(|level| run(&model, &format!("-s --inference {level}")).statistic("failures"));
    assert!(failures.is_sorted_by(|a, b| a > b), "{failures:?}");
    assert!(run(&model, "--profile").statistic("callsOfNotEqual") > 0.0);
}

#[test]
fn install_writes_the_whole_library_and_can_be_repeated() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("my solvers");
    for _ in 0..2 {
        assert_eq!(finish(command().arg("--install").arg(&folder).spawn().unwrap()).status, Some(0));
    }
    let library = format!("arcwise-{}-mznlib", env!("CARGO_PKG_VERSION"));
    let configuration = fs::read_to_string(folder.join("arcwise.msc")).unwrap();
    assert!(configuration.contains(&format!("\"mznlib\": \"{library}\"")));
    let files = |folder: &Path| {
        let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
        entries
            .map(|entry| (entry.file_name(), fs::read(entry.path()).unwrap()))
            .collect::<std::collections::BTreeMap<_, _>>()
    };
    assert!(files(&folder.join(library)) == files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("mznlib")));
}

#[cfg(unix)]
#[test]
fn install_defaults_to_the_users_solvers() {
    let home = tempfile::tempdir().unwrap();
    finish(command().arg("--install").env("HOME", home.path()).spawn().unwrap());
    assert!(home.path().join(".minizinc/solvers/arcwise.msc").exists());
}

#[test]
fn a_wrong_call_or_a_missing_file_is_an_error() {
    assert_eq!(run("", "--inference psychic").status, Some(2));
    let result = finish(command().arg("no-such-file.fzn").spawn().unwrap());
    assert!(
        result.status == Some(1) && result.err.starts_with("error: cannot read no-such-file.fzn"),
        "{result:?}"
    );
}

#[test]
fn the_man_page_and_the_completions_name_the_options() {
    let printed = |arguments: &[&str]| finish(command().args(arguments).spawn().unwrap());
    let page = printed(&["--man"]).out;
    assert!(page.contains(".TH fzn-arcwise 1") && page.contains(r"\-\-free\-search"), "{page}");
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(printed(&["--completions", shell]).out.contains("free-search"), "{shell}");
    }
    assert_eq!(printed(&["--man", "model.fzn"]).status, Some(2));
    assert_eq!(printed(&["-a"]).status, Some(2));
}

#[test]
fn a_saved_model_runs_and_shows_its_named_variables() {
    let mut model = arcwise::Model::new();
    let (x, y) = (model.int_var(0..=9), model.int_var(0..=9));
    model.post((2 * x + 3 * y).eq(12));
    assert_eq!(run(model.to_json().unwrap(), "-a").solutions().len(), 3);
    assert_eq!(run(model.to_json().unwrap(), "-n 1").err, "");
    model.name_var(x + 1, "x");
    model.maximize(x);
    let saved = model.to_json().unwrap();
    assert_eq!(run(&saved, "").out, "x = 7;\n----------\n==========\n");
    assert!(run(&saved, "-n 1").err.contains("warning: `-n 1` is meant for satisfaction"));
    let result = run(&saved[..saved.len() / 2], "");
    assert!(result.status == Some(1) && result.err.contains("no whole saved model: EOF"), "{result:?}");
}

#[test]
fn forward_checking_sees_through_introduced_variables() {
    let mut model: String = (0..8).map(|row| format!("var 1..8: q{row} :: output_var;")).collect();
    let mut constraints = String::new();
    for (a, b) in (0..8).flat_map(|a| (a + 1..8).map(move |b| (a, b))) {
        model += &format!("var -7..7: d{a}{b}; var 1..7: e{a}{b};");
        constraints += &format!(
            "constraint int_lin_eq([1, -1, -1], [q{a}, q{b}, d{a}{b}], 0);
             constraint int_abs(d{a}{b}, e{a}{b}); constraint int_ne(e{a}{b}, {});",
            b - a
        );
    }
    let solve = "solve :: int_search([q0, q1, q2, q3, q4, q5, q6, q7], input_order, indomain_min) satisfy;";
    let result = run(format!("{model}{constraints}{solve}"), "-a -s --inference forward-checking");
    assert_eq!((result.solutions().len(), result.statistic("nodes")), (92, 1302.0));
}
