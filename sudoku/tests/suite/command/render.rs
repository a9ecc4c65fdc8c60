use std::fs;

use super::{Folder, sudoku};
use crate::common::{EASY, HARD, LOOSE, impossible};
use crate::pdf;

#[test]
fn a_booklet_labels_each_puzzle_and_answers_those_that_have_an_answer() {
    let path = Folder::new("render-booklet").path("book.PDF");
    let run = sudoku(&["render", "-o", &path], &[EASY, LOOSE, HARD, &impossible()]);
    assert_eq!(run.status, Some(1));
    assert!(
        run.err.contains("<stdin>:2:1: warning: more than one")
            && run.err.contains("<stdin>:4:1: no solution")
    );
    let pages = pdf::pages(&fs::read(path).unwrap());
    let count = |text| pdf::count(&pages, text);
    assert_eq!(
        ["Easy", "Extreme", "no solution", "No. 1", "No. 2", "No. 3", "No. 4"].map(count),
        [1, 1, 1, 2, 1, 2, 1]
    );
}

#[test]
fn several_pictures_need_numbered_files() {
    let folder = Folder::new("render-numbered");
    let run = sudoku(&["render", "-o", &folder.path("one.svg")], &[EASY, HARD]);
    assert!(run.status == Some(2) && run.err.contains("{n}"));
    assert_eq!(sudoku(&["render", "-o", &folder.path("p{n}.svg")], &[EASY, HARD]).status, Some(0));
    let alone = |puzzle| sudoku(&["render", puzzle], &[]).out;
    assert_eq!(folder.files(), [("p1.svg".into(), alone(EASY)), ("p2.svg".into(), alone(HARD))]);
}

#[test]
fn a_fault_leaves_every_file_as_it_was() {
    let folder = Folder::new("render-faults");
    let [html, pdf, svg] = ["a.html", "a.pdf", "a.svg"].map(|name| folder.write(name, EASY));
    let before = folder.files();
    for (arguments, lines, status, cause) in [
        (&["render", "-o", &pdf][..], &[EASY, &EASY[1..]][..], 2, "<stdin>:2:"),
        (&["render", "-o", &pdf, "--title", "数独"], &[EASY], 2, "`数`"),
        (&["render", "-o", &pdf, &pdf], &[], 2, "is an input"),
        (&["render", "-o", &html], &[EASY], 2, ".html"),
        (&["render", "-o", &svg, "--paper", "letter"], &[EASY], 2, "PDF only"),
        (&["render", "-o", &svg, "--solved"], &[&impossible()], 1, "no solution"),
        (&["explain", "-o", &html], &[EASY, EASY], 2, "one puzzle"),
        (&["explain", "-o", &html], &[&impossible()], 1, "no solution"),
        (&["hint", "-o", &svg, "--rules", "singles"], &[HARD], 1, "no technique"),
    ] {
        let run = sudoku(arguments, lines);
        assert!(run.status == Some(status) && run.err.contains(cause), "{arguments:?}: {}", run.err);
        assert_eq!(folder.files(), before);
    }
}

#[test]
fn hints_and_paths_are_drawn() {
    let hint = sudoku(&["hint", "--format", "svg", EASY], &[]);
    assert!(hint.out.starts_with("<svg") && hint.out.contains(">Hidden single<"));
    let page = sudoku(&["explain", "--format", "html", EASY], &[]);
    assert!(page.out.starts_with("<!DOCTYPE html>") && page.out.contains("Steps: 51. Guesses: 0."));
}

#[test]
fn an_accent_may_be_a_character_of_its_own() {
    let folder = Folder::new("render-accent");
    let pages = |title| {
        let run = sudoku(&["render", "--title", title, "-o", &folder.path("a.pdf")], &[EASY]);
        assert_eq!(run.status, Some(0), "{}", run.err);
        std::fs::read(folder.path("a.pdf")).unwrap()
    };
    assert!(pages("Cafe\u{301}") == pages("Caf\u{e9}"));
}

#[test]
fn sections_are_sorted_by_level_and_a_repeat_is_named() {
    let path = Folder::new("render-sections").path("book.pdf");
    let relabelled = EASY.replace('1', "x").replace('2', "1").replace('x', "2");
    let options =
        ["render", "--sections", "--no-answers", "--first-number", "101", "--language", "fr", "-o", &path];
    let run = sudoku(&options, &[HARD, EASY, &relabelled]);
    assert!(run.status == Some(0) && run.err.contains("<stdin>:3:1: warning"), "{}", run.err);
    let pages = pdf::pages(&fs::read(path).unwrap());
    let has = |page: usize, text: &str| pages[page].iter().any(|run| run.0.contains(text));
    assert!(has(0, "Facile") && has(0, "101") && has(0, "102") && has(1, "103"));
}
