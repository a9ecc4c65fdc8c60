use std::collections::HashSet;

use super::sudoku;
use crate::common::{EASY, EASY_SOLUTION, HARD, HARD_SOLUTION, LOOSE, impossible, put};

#[test]
fn each_puzzle_keeps_its_line_and_its_message() {
    let run = sudoku(&["solve"], &[EASY, &EASY[..80], &put(EASY, 24, "9"), &impossible(), HARD]);
    assert_eq!(run.lines(), [EASY_SOLUTION, "invalid", "no solution", "no solution", HARD_SOLUTION]);
    let expected = "<stdin>:2:1: error: 80 cells, expected 81\n\
                    <stdin>:3:1: no solution: two 9s in row 3 (r3c2, r3c7)\n\
                    <stdin>:4:1: no solution: the clues at r";
    assert!(run.err.starts_with(expected) && run.err.lines().count() == 3, "{}", run.err);
    assert_eq!(run.status, Some(2));
}

#[test]
fn an_impossible_puzzle_names_a_minimal_set_of_clues() {
    let puzzle = impossible();
    let message = sudoku(&["solve", &puzzle], &[]).err;
    let named = (0..81).filter(|at| message.contains(&format!("r{}c{}", at / 9 + 1, at % 9 + 1)));
    let only = |cells: &[usize]| -> String {
        puzzle.char_indices().map(|(at, clue)| if cells.contains(&at) { clue } else { '.' }).collect()
    };
    let named: Vec<usize> = named.collect();
    let mut trials = vec![only(&named)];
    trials.extend((0..named.len()).map(|spared| only(&[&named[..spared], &named[spared + 1..]].concat())));
    // The kernel shares no code with the learning search that chose the clues.
    let counts = sudoku(&["count", "--limit", "1"], &Vec::from_iter(trials.iter().map(String::as_str)));
    assert_eq!(counts.lines(), [vec!["0"], vec!["1+"; named.len()]].concat());
}

#[test]
fn no_solution_fails_solve_but_is_a_count() {
    assert_eq!(sudoku(&["solve", &impossible()], &[]).status, Some(1));
    let run = sudoku(&["count", "--limit", "100"], &[&impossible(), EASY, LOOSE, &put(EASY, 2, "5")]);
    assert_eq!((run.lines(), run.status), (vec!["0", "1", "100+", "0"], Some(0)));
    assert_eq!(run.err, "<stdin>:4:1: warning: two 5s in row 1 (r1c1, r1c3)\n");
}

#[test]
fn several_solutions_are_warned_of_briefly() {
    let run = sudoku(&["solve"], &[LOOSE; 3000]);
    let warnings: Vec<&str> = run.err.lines().collect();
    assert!(warnings[4].starts_with("<stdin>:5:1: warning: more than one solution"));
    assert_eq!(
        (&warnings[5..], run.status),
        (&["warning: in all, 3000 puzzles have more than one solution"][..], Some(0))
    );
    assert_eq!(sudoku(&["solve", "--first", LOOSE], &[]).err, "");
}

#[test]
fn all_prints_every_solution_in_the_order_of_the_puzzles() {
    let run = sudoku(&["solve", "--all", "--threads", "3"], &[[LOOSE, EASY]; 20].concat());
    assert_eq!((run.lines().len(), run.lines()[..343].iter().collect::<HashSet<_>>().len()), (20 * 344, 343));
    assert!(run.lines().chunks(344).all(|lines| lines[343] == EASY_SOLUTION));
}

#[test]
fn a_timeout_spares_the_other_puzzles() {
    let run = sudoku(&["count", "--limit", "0", "--timeout", "0.2"], &[EASY, &".".repeat(81), LOOSE]);
    assert_eq!((run.lines(), run.status), (vec!["1", "timeout", "343"], Some(1)));
}

#[test]
fn an_argument_is_a_puzzle_or_a_file() {
    let dashes = put(EASY, 0, "-").replace('.', "-");
    let run = sudoku(&["convert", &dashes, "no-such-file.txt", "20240501.txt", &HARD[..80], "-"], &[HARD]);
    assert_eq!((run.lines(), run.status), (vec![&put(EASY, 0, "."), "invalid", HARD], Some(2)));
    let places: Vec<&str> = run.err.lines().filter_map(|line| line.split(": error").next()).collect();
    assert_eq!(places, ["no-such-file.txt", "20240501.txt", "<argument 4>:1:1"]);
}

#[test]
fn converted_files_read_back_with_their_gaps() {
    for format in ["line", "grid", "csv", "json"] {
        let written = sudoku(&["convert", "--format", format], &[EASY, &EASY[..50], HARD]);
        assert_eq!(sudoku(&["convert"], &[&written.out]).lines(), [EASY, "invalid", HARD], "{format}");
    }
}

#[test]
fn tables_of_solutions_have_a_status() {
    let puzzles = [EASY, &impossible(), "5.."];
    let csv = sudoku(&["solve", "--format", "csv"], &puzzles);
    let rows = [format!("{EASY},{EASY_SOLUTION},unique"), format!("{},,no solution", puzzles[1])];
    assert_eq!(csv.lines(), ["puzzle,solution,status", &rows[0], &rows[1], "invalid,,invalid"]);
    let json = sudoku(&["solve", "--format", "json"], &puzzles);
    let objects: Vec<serde_json::Value> =
        json.lines().iter().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        objects[0],
        serde_json::json!({"puzzle": EASY, "solution": EASY_SOLUTION, "status": "unique"})
    );
    assert_eq!(
        objects[1],
        serde_json::json!({"puzzle": puzzles[1], "solution": null, "status": "no solution"})
    );
    assert_eq!(objects[2]["status"], "invalid");
}

#[test]
fn a_wrong_call_exits_2() {
    for option in [
        "--threads=0",
        "--timeout=-1",
        "--timeout=inf",
        "--box=9",
        "--box=7x7",
        "--alphabet=AA",
        "--simd=mmx",
    ] {
        let run = sudoku(&["solve", option, EASY], &[]);
        assert_eq!((run.status, run.out.as_str()), (Some(2), ""), "{option}");
    }
}

#[test]
fn counts_ratings_and_candidates_come_as_tables_too() {
    let loose = LOOSE.replace('0', ".");
    let table = |arguments: &[&str], puzzles: &[&str]| {
        sudoku(arguments, puzzles).out.replace(EASY, "E").replace(&loose, "L")
    };
    assert_eq!(
        table(&["count", "--limit=5", "--format=csv"], &[EASY, LOOSE, "5.."]),
        "puzzle,count,status\nE,1,ok\nL,5,lower bound\ninvalid,,invalid\n"
    );
    assert_eq!(
        table(&["rate", "--format=json"], &[EASY, LOOSE, "5.."]).lines().collect::<Vec<_>>(),
        [
            r#"{"puzzle":"E","rating":1.2,"level":"easy","technique":"hidden-single","status":"ok"}"#,
            r#"{"puzzle":"L","rating":null,"level":null,"technique":null,"status":"multiple solutions"}"#,
            r#"{"puzzle":null,"rating":null,"level":null,"technique":null,"status":"invalid"}"#,
        ]
    );
    assert!(table(&["rate", "--format=csv"], &[HARD]).ends_with(",extreme,nested-chain,ok\n"));
    assert!(table(&["solve", "--format=csv"], &[LOOSE]).ends_with(",multiple solutions\n"));
    let candidates = sudoku(&["candidates"], &[LOOSE]).out;
    assert_eq!(
        table(&["candidates", "--format=csv"], &[LOOSE]),
        format!("puzzle,candidates,status\nL,{},ok\n", candidates.trim_end())
    );
}

#[test]
fn a_technique_that_a_search_leaves_out_is_told_why() {
    for (rules, cause) in [("bug", "assumes a single solution"), ("nested-chains", "a last resort")] {
        let run = sudoku(&["solve", "--rules", rules], &[EASY]);
        assert!(run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn an_option_without_effect_gets_a_warning() {
    for (options, unused) in [
        ("--strategy mac --rules singles", Some("--rules")),
        ("--strategy dlx --order input", Some("--order")),
        ("--order input --simd portable", Some("--simd")),
        ("--rules singles,bug", Some("bug")),
        ("--strategy learning --rules singles --order input", None),
        ("--simd portable", None),
    ] {
        let arguments: Vec<_> = ["solve"].into_iter().chain(options.split(' ')).collect();
        let run = sudoku(&arguments, &[EASY]);
        let warned = run.err.strip_prefix("warning: ").and_then(|rest| rest.split(" has no effect").next());
        assert_eq!((run.lines(), warned), (vec![EASY_SOLUTION], unused), "{options}");
    }
    assert_eq!(sudoku(&["compare", "--strategies=dlx,mac", "--order=input"], &[EASY]).err, "");
    assert!(sudoku(&["compare", "--strategies=dlx,mac", "--rules=singles"], &[EASY]).err.contains("--rules"));
}
