use super::{Folder, sudoku};
use crate::common::{BLANK_TOP, EASY, HARD, LOOSE, impossible};

const SMALL: &str = "1.3.3...........";

/// These columns of each row of a CSV file, joined by spaces.
fn columns(csv: &str, wanted: &[&str]) -> Vec<String> {
    let mut rows = csv.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let header = rows.next().unwrap();
    let place = |name| header.iter().position(|known| known == name).unwrap();
    rows.map(|row| wanted.iter().map(|name| row[place(name)]).collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn every_strategy_gets_a_row_and_every_result_a_file() {
    let folder = Folder::new("compare-files");
    let (csv, report, plots) = (folder.path("runs.csv"), folder.path("report.html"), folder.path(""));
    let run = sudoku(&["compare", "--csv", &csv, "--report", &report, "--plots", &plots], &[EASY, LOOSE]);
    assert_eq!(run.status, Some(0), "{}", run.err);
    for name in ["backtrack", "forward-checking", "mac-binary", "mac", "probing", "rules", "dlx", "kernel"] {
        assert!(
            run.lines().iter().any(|line| line.split_whitespace().take(3).eq([name, "2/2", "0"])),
            "{name}"
        );
    }
    assert!(run.out.ends_with("All answers agree.\n"));
    let names: Vec<_> = folder.files().into_iter().map(|(name, _)| name).collect();
    assert_eq!(names, ["cactus.svg", "nodes.svg", "report.html", "runs.csv", "time.svg"]);
}

#[test]
fn each_run_keeps_its_puzzles_line_and_its_status() {
    let puzzles = [EASY, "# a comment", &impossible(), SMALL];
    let run = sudoku(&["compare", "--strategies", "dlx,kernel,dlx", "--csv", "-"], &puzzles);
    let expected = [
        "1 line 1 dlx solved 1",
        "1 line 1 kernel solved 1",
        "2 line 3 dlx impossible 0",
        "2 line 3 kernel impossible 0",
        "3 line 4 dlx solved 2",
        "3 line 4 kernel unsupported ",
    ];
    assert_eq!(columns(&run.out, &["puzzle", "name", "strategy", "status", "solutions"]), expected);
    assert_eq!(run.status, Some(1));
}

#[test]
fn a_time_out_is_shown() {
    let arguments = ["compare", "--strategies", "backtrack", "--order", "input", "--timeout", "0.01"];
    let run = sudoku(&arguments, &[BLANK_TOP]);
    assert!(run.lines()[1].split_whitespace().take(3).eq(["backtrack", "0/1", "1"]), "{}", run.out);
    assert_eq!(run.status, Some(1));
}

/// On `≠`, a cascade is nothing but forward checking from each cell with one candidate.
#[test]
fn forward_checking_by_smallest_domain_makes_the_tree_of_mac_on_pairs() {
    let run = sudoku(&["compare", "--strategies", "forward-checking,mac-binary", "--csv", "-"], &[HARD]);
    let efforts = columns(&run.out, &["nodes", "failures"]);
    assert_eq!(efforts[0], efforts[1]);
}

#[test]
fn no_result_replaces_an_input_or_another_result() {
    let folder = Folder::new("compare-overwrite");
    let (input, result) = (folder.write("puzzles.txt", EASY), folder.path("result"));
    for arguments in [&["--csv", &input][..], &["--csv", &result, "--report", &folder.path("./result")]] {
        assert_eq!(sudoku(&[&["compare", &input], arguments].concat(), &[]).status, Some(2));
        assert_eq!(folder.files(), [("puzzles.txt".into(), EASY.into())]);
    }
}

#[test]
fn an_unreadable_puzzle_is_named_and_the_rest_compared() {
    let run = sudoku(&["compare", "--strategies", "dlx"], &[EASY, &EASY[..79], HARD]);
    assert!(run.err.contains("<stdin>:2:") && run.out.contains("2/2"), "{}{}", run.err, run.out);
    assert_eq!(run.status, Some(2));
}

#[test]
fn an_ablation_shows_each_rules_work_and_worth() {
    let run = sudoku(&["compare", "--ablate", "--rules", "hidden-single"], &[BLANK_TOP]);
    assert_eq!(run.status, Some(0), "{}", run.err);
    let row = |rule: &str| {
        let line = run.out.lines().rfind(|line| line.starts_with(&format!("{rule} "))).unwrap();
        line.split_whitespace().collect::<Vec<_>>()
    };
    let (removed, added) = (row("hidden-single"), row("pointing"));
    // Singles solve this puzzle, but only with the hidden ones.
    assert!(removed[2].parse::<u64>().unwrap() > 0 && added[2] == "0");
    assert!(removed[5] == "remove" && removed[7].parse::<f64>().unwrap() > 1.0, "{removed:?}");
    assert_eq!((added[5], added[7]), ("add", "1.00"));
    assert!(!run.out.contains("remove naked-single"));
}
