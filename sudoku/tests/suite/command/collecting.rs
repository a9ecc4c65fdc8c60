use super::sudoku;
use crate::common::{EASY, EASY_SOLUTION, HARD, HARD_SOLUTION};

#[test]
fn distinct_keeps_the_first_of_each_class_on_any_number_of_threads() {
    let turned = |text: &str| text.chars().rev().collect::<String>();
    let (easy, hard) = (turned(EASY), turned(HARD));
    let lines = [[EASY, &hard, &easy, HARD].repeat(1000), vec![EASY_SOLUTION]].concat();
    for threads in ["1", "3"] {
        let run = sudoku(&["canonical", "--distinct", "--threads", threads], &lines);
        assert_eq!(run.lines(), [EASY, &hard, EASY_SOLUTION]);
    }
    let run = sudoku(&["canonical", ".AntiKing"], &[]);
    assert!(run.status == Some(2) && run.err.contains("anti-king"));
}

#[test]
fn other_columns_stay_beside_the_results() {
    let rows = ["id,puzzle,note", &format!("7,{EASY},\"a,b\""), &format!("8,{HARD},=1+1")];
    assert_eq!(
        sudoku(&["count", "--keep-columns", "--format", "csv"], &rows).lines(),
        ["puzzle,count,status,id,note", &format!("{EASY},1,ok,7,\"a,b\""), &format!("{HARD},1,ok,8,'=1+1")]
    );
    let run = sudoku(
        &["count", "--keep-columns", "--format", "json"],
        &[&format!(r#"{{"id":4,"puzzle":"{EASY}"}}"#)],
    );
    assert!(run.out.ends_with(",\"id\":4}\n"), "{}", run.out);
}

#[test]
fn a_wrong_solution_column_gets_a_warning() {
    let run = sudoku(
        &["solve"],
        &["puzzle,solution", &format!("{EASY},{EASY_SOLUTION}"), &format!("{EASY},{HARD_SOLUTION}")],
    );
    assert_eq!((run.status, run.lines(), run.err.lines().count()), (Some(0), vec![EASY_SOLUTION; 2], 1));
    assert!(run.err.starts_with("<stdin>:3:1: warning"), "{}", run.err);
}
