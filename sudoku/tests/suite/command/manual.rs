//! The man page, the completions, and help with a wrong call.

use super::sudoku;
use crate::common::EASY;

#[test]
fn the_man_page_has_every_command_and_option() {
    let page = sudoku(&["man"], &[]).out.replace(r"\-", "-");
    let help = sudoku(&["-h"], &[]).out;
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let commands: Vec<_> = listed.map_while(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"compare"), "{help}");
    for command in commands.into_iter().filter(|&command| command != "help") {
        assert!(page.contains(&format!(".SH \"sudoku {command}\"")), "{command}");
        let help = sudoku(&[command, "-h"], &[]).out;
        let options = help
            .lines()
            .filter_map(|line| line.split_whitespace().take(2).find(|word| word.starts_with("--")));
        options
            .filter(|&option| option != "--help")
            .for_each(|option| assert!(page.contains(option), "{option}"));
    }
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(sudoku(&["completions", shell], &[]).out.contains("per-page"), "{shell}");
    }
}

#[test]
fn a_missing_command_is_pointed_out() {
    let run = sudoku(&[EASY], &[]);
    assert!(run.status == Some(2) && run.err.contains("sudoku solve"), "{}", run.err);
}
