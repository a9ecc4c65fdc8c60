use super::{Folder, sudoku};
use crate::common::{EASY, EASY_SOLUTION, impossible};

fn file(name: &str, text: &str) -> (String, String) {
    (name.into(), text.into())
}

#[test]
fn an_input_is_replaced_only_if_every_puzzle_is_answered() {
    let folder = Folder::new("in-place");
    let path = folder.write("a.txt", EASY);
    assert_eq!(sudoku(&["solve", &path, "-o", &path], &[]).status, Some(0));
    assert_eq!(folder.files(), [file("a.txt", &format!("{EASY_SOLUTION}\n"))]);

    let text = format!("{EASY}\n{}", impossible());
    let results = format!("{EASY_SOLUTION}\nno solution\n");
    folder.write("a.txt", &text);
    folder.write("a.txt.partial", "older");
    let run = sudoku(&["solve", &path, "-o", &folder.path("../in-place/a.txt")], &[]);
    assert!(run.status == Some(1) && run.err.contains("a.txt.2.partial"));
    assert_eq!(
        folder.files(),
        [file("a.txt", &text), file("a.txt.2.partial", &results), file("a.txt.partial", "older")]
    );
}

#[test]
fn another_file_takes_the_results_unless_there_are_none() {
    let folder = Folder::new("other-file");
    let path = folder.write("out.txt", "old");
    assert_eq!(sudoku(&["solve", "missing.txt", "-o", &path], &[]).status, Some(2));
    assert_eq!(folder.files(), [file("out.txt", "old")]);
    assert_eq!(sudoku(&["solve", &impossible(), "-o", &path], &[]).status, Some(1));
    assert_eq!(folder.files(), [file("out.txt", "no solution\n")]);
    let run = sudoku(&["solve", EASY, "-o", &folder.path("missing/out.txt")], &[]);
    assert!(run.status == Some(2) && run.err.contains("cannot write"));
}

#[cfg(unix)]
#[test]
fn a_link_and_its_permissions_survive() {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new("link");
    let (target, link) = (folder.write("target", "old"), folder.path("link"));
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("target", &link).unwrap();
    sudoku(&["count", EASY, "-o", &link], &[]);
    assert_eq!(folder.files(), [file("link", "1\n"), file("target", "1\n")]);
    assert_eq!(fs::metadata(target).unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    let run = sudoku(&["solve", EASY, "-o", "/dev/full"], &[]);
    assert!(run.status == Some(2) && run.err.contains("cannot write /dev/full"), "{}", run.err);
}

#[test]
fn the_name_of_the_file_chooses_its_format() {
    let folder = Folder::new("named-format");
    for command in ["solve", "count", "rate", "candidates", "convert", "hint", "explain"] {
        sudoku(&[command, "-o", &folder.path("a.JSONL")], &[EASY]);
        let json = sudoku(&[command, "--format=json"], &[EASY]).out;
        let run = sudoku(&[command, "-o", &folder.path("a.pdf")], &[EASY]);
        assert!(run.status == Some(2) && run.err.contains("cannot write a .pdf"), "{command}: {}", run.err);
        assert_eq!(folder.files(), [file("a.JSONL", &json)], "{command}");
    }
    sudoku(&["solve", "--format=line", "-o", &folder.path("a.JSONL")], &[EASY]);
    assert_eq!(sudoku(&["compare", "-o", &folder.path("a.html")], &[EASY]).status, Some(2));
    assert_eq!(folder.files(), [file("a.JSONL", &format!("{EASY_SOLUTION}\n"))]);
}
