use super::sudoku;
use crate::common::{EASY, LOOSE};

#[test]
fn a_named_variant_holds_for_every_line() {
    // Of the 288 grids of four rows, 48 have both diagonals as houses.
    assert_eq!(
        sudoku(&["count", "--variant", "diagonal", "--box", "2x2"], &["................"]).lines(),
        ["48"]
    );
    assert_eq!(sudoku(&["count", "--variant", "anti-knight,windoku"], &[EASY; 3]).lines(), ["0"; 3]);
}

#[test]
fn convert_keeps_the_rules_or_refuses() {
    let link = sudoku(&["convert", "--variant", "anti-knight"], &[EASY]);
    assert_eq!(sudoku(&["count"], &link.lines()).lines(), ["0"]);
    assert_eq!(sudoku(&["convert", "--format", "grid"], &link.lines()).status, Some(2));
}

#[test]
fn candidates_are_those_of_all_solutions() {
    let all = sudoku(&["solve", "--all"], &[LOOSE]);
    let taken = |at: usize, digit: char| all.lines().iter().any(|grid| grid[at..].starts_with(digit));
    let marks =
        (0..81).flat_map(|at| ('1'..='9').map(move |digit| if taken(at, digit) { digit } else { '.' }));
    assert_eq!(sudoku(&["candidates"], &[LOOSE]).lines(), [marks.collect::<String>()]);
    assert_eq!(sudoku(&["candidates"], &[&".".repeat(81)]).lines(), ["123456789".repeat(81)]);
}

#[test]
fn generated_variants_are_unique_whatever_the_threads() {
    for (variant, given_again, opening) in [
        ("killer", false, "2x3::k:"),
        ("jigsaw", false, ""),
        ("jigsaw,killer", false, "https:"),
        ("anti-king", true, ""),
    ] {
        let made = |threads| {
            sudoku(
                &[
                    "generate",
                    "-n",
                    "3",
                    "--seed",
                    "1",
                    "--size",
                    "6",
                    "--variant",
                    variant,
                    "--threads",
                    threads,
                ],
                &[],
            )
        };
        let (puzzles, count) = (made("1"), ["count", "--strategy", "mac", "--variant", variant]);
        assert!(puzzles.out.starts_with(opening) && puzzles.out == made("2").out, "{variant}");
        assert_eq!(
            sudoku(&count[..if given_again { 5 } else { 3 }], &puzzles.lines()).lines(),
            ["1"; 3],
            "{variant}"
        );
    }
}

#[test]
fn generated_puzzles_carry_their_rules() {
    for rule in ["diagonal", "windoku", "disjoint-groups", "anti-knight"] {
        for format in ["line", "csv", "json"] {
            let made = sudoku(
                &["generate", "--seed", "1", "--size", "4", "--variant", rule, "--format", format],
                &[],
            );
            assert_eq!(sudoku(&["count"], &made.lines()).lines(), ["1"], "{rule} as {format}");
            let drawn = |options: &[&str]| sudoku(&[&["render"], options].concat(), &made.lines()).out;
            assert!(rule == "windoku" || drawn(&[]) == drawn(&["--variant", rule]), "{rule} as {format}");
        }
    }
    let grid = sudoku(&["generate", "--size", "4", "--variant", "diagonal", "--format", "grid"], &[]);
    assert!(grid.status == Some(0) && grid.err.contains("--variant diagonal"));
}

#[test]
fn convert_keeps_boxes_and_symbols_that_a_line_would_lose() {
    let options = ["--box", "3x2", "--alphabet", "A-F"];
    let made =
        |format| sudoku(&[&["generate", "--seed", "1", "--format", format], &options[..]].concat(), &[]);
    let (line, json) = (made("line"), made("json"));
    assert!(line.err.contains("--box 3x2") && json.out.contains(line.out.trim()));
    let solution = sudoku(&[&["solve"], &options[..]].concat(), &line.lines()).out;
    let link = sudoku(&["convert"], &json.lines());
    for text in [json, link] {
        assert_eq!(sudoku(&["solve"], &text.lines()).out, solution);
    }
}

#[test]
fn convert_says_when_a_title_is_lost() {
    let json = format!(r#"{{"title":"Mine","size":4,"grid":[{0},{0},{0},{0}]}}"#, "[{},{},{},{}]");
    let line = sudoku(&["convert"], &[&json]);
    assert!(line.lines() == ["................"] && line.err.contains("--format json"));
    let kept = sudoku(&["convert", "--format", "json"], &[&json]);
    assert!(kept.out.contains(r#""title":"Mine""#) && kept.err.is_empty());
}
