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
