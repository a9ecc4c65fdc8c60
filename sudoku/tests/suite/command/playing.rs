use super::sudoku;
use crate::common::{EASY, EASY_SOLUTION, impossible, put};

#[test]
fn a_hint_starts_from_the_position() {
    let wrong = sudoku(&["hint", EASY, "--position", &impossible()], &[]);
    assert!(wrong.status == Some(1) && wrong.out.contains("The 1 in r1c3 is wrong"), "{}", wrong.out);
    let last = sudoku(&["hint", EASY, "--position", &put(EASY_SOLUTION, 2, ".")], &[]);
    assert!(last.status == Some(0) && last.out.contains("r1c3 is 4"), "{}", last.out);
}

#[test]
fn each_degree_gives_away_more() {
    let told = |degree| {
        let text = sudoku(&["hint", EASY, "--degree", degree], &[]).out;
        ["box", "Hidden single", "So r"].map(|part| text.contains(part))
    };
    assert_eq!(
        ["nudge", "technique", "step"].map(told),
        [[true, false, false], [true, true, false], [true; 3]]
    );
}

#[test]
fn check_names_the_slip() {
    let run = sudoku(&["check"], &[EASY, &impossible()]);
    assert!(run.status == Some(1) && run.out.contains("r1c3 is 4, not 1"), "{}", run.out);
}
