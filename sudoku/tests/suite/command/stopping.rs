//! Signals, and calls that would do harm.

use std::fs::OpenOptions;
use std::process::Command;

use super::{Folder, sudoku};
use crate::common::EASY;

#[test]
fn appending_to_an_input_is_refused() {
    let folder = Folder::new("append");
    let path = folder.write("s.txt", EASY);
    for arguments in [&["solve", &path][..], &["convert"], &["render", &path], &["compare", &path]] {
        let file = || OpenOptions::new().read(true).append(true).open(&path).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku"));
        let run = command.args(arguments).stdin(file()).stdout(file()).output().unwrap();
        let message = String::from_utf8_lossy(&run.stderr);
        assert!(
            run.status.code() == Some(2) && message.contains("both an input and the output"),
            "{message}"
        );
        assert_eq!(folder.files(), [("s.txt".into(), EASY.into())]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_comparison_replaces_all_of_its_files_or_none() {
    let folder = Folder::new("compare-failed");
    let table = folder.write("table.txt", "old");
    let run = sudoku(&["compare", "--strategies", "dlx", "--csv", "/dev/full", "-o", &table], &[EASY]);
    assert!(run.status == Some(2) && run.err.contains("table.txt.partial"), "{}", run.err);
    let files = folder.files();
    assert!(files.len() == 2 && files[0].1 == "old" && files[1].1.contains("dlx"), "{files:?}");
}

#[test]
fn a_rating_that_no_technique_gives_is_refused() {
    let status = |options: &str| {
        let arguments = ["generate", "--timeout", "0.01", "--rating"].into_iter().chain(options.split(' '));
        sudoku(&Vec::from_iter(arguments), &[]).status
    };
    for gap in ["3.3", "..0.9", "1.3..1.4", "2.4", "5.5", "6.3..6.4", "14..", "4.5..4.9 --variant diagonal"] {
        assert_eq!(status(gap), Some(2), "{gap}");
    }
    for ratings in ["1.5", "3.3..3.4", "2.4 --variant killer", "4.8", "5.3", "5.9", "6.9", "9.1.."] {
        assert!(matches!(status(ratings), Some(0 | 1)), "{ratings}");
    }
}

#[cfg(target_os = "linux")]
mod signals {
    use std::io::{BufRead, BufReader, Write};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Child, Stdio};

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;
    use crate::command::finish;

    /// Starts the program from a shell, which first runs `inherited`.
    fn start(inherited: &str, arguments: &[&str]) -> Child {
        let mut command = Command::new("sh");
        command
            .args(["-c", &format!("{inherited} exec \"$@\""), "sh", env!("CARGO_BIN_EXE_sudoku")])
            .args(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    /// Whether a process catches, or ignores, a signal, by a line of its status.
    fn has(process: impl std::fmt::Display, line: &str, signal: Signal) -> bool {
        let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
        let mask = status.lines().find_map(|own| own.strip_prefix(line)).unwrap();
        u64::from_str_radix(mask.trim(), 16).unwrap() >> (signal.as_raw() - 1) & 1 == 1
    }

    #[test]
    fn a_hang_up_leaves_no_temporary_file() {
        // Under `nohup`, the program inherits that hang-ups are ignored.
        let signal = if has("self", "SigIgn:", Signal::HUP) { Signal::TERM } else { Signal::HUP };
        let folder = Folder::new("hang-up");
        let mut child = start("", &["count", "-o", &folder.write("out.txt", "old")]);
        let (mut stdin, stderr) = (child.stdin.take().unwrap(), child.stderr.take().unwrap());
        let mut messages = BufReader::new(stderr).lines();
        writeln!(stdin, "{EASY}\n{}", &EASY[1..]).unwrap();
        assert!(messages.next().unwrap().unwrap().contains("80 cells"));
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
        assert_eq!(
            folder.files(),
            [("out.txt".into(), "old".into()), ("out.txt.partial".into(), "1\ninvalid\n".into())]
        );
    }

    #[test]
    fn signals_that_the_parent_ignores_stay_ignored() {
        let mut child = start("trap '' INT HUP;", &["count"]);
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for signal in [Signal::INT, Signal::HUP, Signal::INT] {
            writeln!(child.stdin.as_ref().unwrap(), "{EASY}").unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), "1");
            kill_process(Pid::from_child(&child), signal).unwrap();
        }
        assert_eq!(finish(child).status, Some(0));
    }

    #[test]
    fn every_command_stops_and_says_so() {
        for call in ["render", "compare", "rate", "hint --format svg", "explain", "generate --rating 10.5"] {
            let mut child = start("", &Vec::from_iter(call.split(' ')));
            let _open = child.stdin.take();
            // The last of its handlers to be set.
            while !has(child.id(), "SigCgt:", Signal::XFSZ) {
                std::thread::yield_now();
            }
            kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
            let run = finish(child);
            assert!(
                run.status.is_none() && run.err.matches("interrupted").count() == 1,
                "{call}: {}",
                run.err
            );
        }
    }
}
