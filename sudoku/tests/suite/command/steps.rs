//! `hint`, `explain` and `rate`.

use serde_json::{Value, json};

use super::sudoku;
use crate::common::{EASY, EASY_SOLUTION, HARD, LOOSE, impossible};
use crate::logic::needing;

fn objects(arguments: &[&str], lines: &[&str]) -> Vec<Value> {
    let run = sudoku(&[arguments, &["--format", "json"]].concat(), lines);
    run.lines().iter().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn rate_prints_a_line_for_each_puzzle() {
    let run = sudoku(&["rate"], &[needing("x-wing"), EASY_SOLUTION, LOOSE]);
    assert_eq!(run.lines(), ["3.2\thard\tx-wing", "finished", "multiple solutions"]);
    assert_eq!(run.status, Some(0));
    let run = sudoku(&["rate"], &[&impossible(), HARD]);
    assert_eq!((run.lines()[0], run.status), ("no solution", Some(1)));
    assert!(run.lines()[1].ends_with("\textreme\tnested-chain"));
    let run = sudoku(&["rate", "--timeout", "0.000000001"], &[HARD]);
    assert_eq!((run.lines(), run.status), (vec!["timeout"], Some(1)));
}

#[test]
fn json_has_an_object_for_each_puzzle() {
    for command in ["hint", "explain"] {
        let answers =
            objects(&[command], &[EASY, EASY_SOLUTION, &impossible(), LOOSE, &EASY.replacen('7', "%", 1)]);
        let statuses: Vec<_> = answers.iter().map(|answer| &answer["status"]).collect();
        assert_eq!(statuses, ["ok", "finished", "no solution", "multiple solutions", "invalid"]);
    }
    let step = &objects(&["hint"], &["......1..1......"])[0]["steps"][0];
    assert_eq!((&step["rule"], &step["rating"]), (&json!("hidden-single"), &json!(1.2)));
    assert_eq!((&step["place"], &step["eliminate"]), (&json!([[1, 1, 1]]), &json!([])));
    assert_eq!((&step["cells"], &step["houses"]), (&json!([[1, 1], [2, 3], [3, 2]]), &json!(["box 1"])));
}

#[test]
fn hints_keep_to_the_chosen_rules() {
    let steps = objects(&["hint", "--all", "--rules", "naked-single"], &[EASY])[0]["steps"].clone();
    let placed: Vec<_> = steps.as_array().unwrap().iter().map(|step| step["place"][0].clone()).collect();
    assert_eq!(placed, [json!([5, 5, 5]), json!([7, 6, 7]), json!([7, 9, 4]), json!([8, 8, 3])]);
    let run = sudoku(&["hint", "--rules", "singles"], &[HARD]);
    assert!(run.out.starts_with("None of the chosen techniques"), "{}", run.out);
}

#[test]
fn a_wrong_pencil_mark_is_named() {
    let marks = EASY.chars().enumerate().map(|(index, clue)| match (index, clue) {
        (2, _) => "12.......".to_owned(),
        (_, '.') => "123456789".to_owned(),
        _ => "123456789".replace(|digit| digit != clue, "."),
    });
    let run = sudoku(&["hint"], &[&marks.collect::<String>()]);
    assert_eq!((run.lines(), run.status), (vec!["no solution"], Some(1)));
    assert!(run.err.contains("pencil marks of r1c3"), "{}", run.err);
}

#[test]
fn colour_and_diagrams_come_only_when_asked_for() {
    let plain = sudoku(&["explain"], &[needing("x-wing")]).out;
    assert!(
        plain.contains("X-wing (3.2): ") && plain.ends_with("with no guess.\n\n") && !plain.contains('\x1b')
    );
    let coloured = sudoku(&["explain", "--color", "always"], &[needing("x-wing")]).out;
    assert!(coloured.contains('┼') && coloured.contains("\x1b[9;97;41m"));
    assert!(sudoku(&["explain", "--rules", "singles"], &[HARD]).out.contains("Guess: "));
}
