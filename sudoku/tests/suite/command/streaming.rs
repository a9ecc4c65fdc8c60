use std::io::{BufRead, BufReader, Write};

use super::{finish, start, sudoku};
use crate::common::{EASY, EASY_SOLUTION, HARD, HARD_SOLUTION};

#[test]
fn the_order_is_the_inputs_on_any_number_of_threads() {
    let pick = |easy, hard| {
        (0..20_000).map(|i: usize| if (i * i).is_multiple_of(97) { hard } else { easy }).collect::<Vec<_>>()
    };
    for threads in ["1", "2", "7"] {
        assert!(
            sudoku(&["solve", "--threads", threads], &pick(EASY, HARD)).lines()
                == pick(EASY_SOLUTION, HARD_SOLUTION)
        );
    }
}

#[test]
fn a_co_process_is_answered_line_by_line() {
    let mut child = start(&["solve"]);
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (puzzle, answer) in [(EASY, EASY_SOLUTION), (&EASY[1..], "invalid"), (HARD, HARD_SOLUTION)].repeat(5)
    {
        writeln!(child.stdin.as_ref().unwrap(), "{puzzle}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    assert_eq!(finish(child).status, Some(2));
}

#[test]
fn a_closed_pipe_ends_an_endless_run_quietly() {
    let mut child = start(&["solve", "--all", &".".repeat(81)]);
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    let run = finish(child);
    assert_eq!((first.unwrap().unwrap().len(), run.err.as_str(), run.status), (81, "", Some(0)));
}

#[cfg(unix)]
#[test]
fn an_interruption_keeps_the_finished_results() {
    use std::os::unix::process::ExitStatusExt;

    // Tests started with `&` ignore SIGINT, and so would the command. A handler is not inherited.
    signal_hook::flag::register_conditional_default(
        signal_hook::consts::SIGINT,
        std::sync::Arc::new(true.into()),
    )
    .unwrap();
    // One run is caught in a search, and the other waiting for input.
    for last in [".".repeat(81), String::new()] {
        let folder = super::Folder::new("interrupted");
        let path = folder.write("out.txt", "old");
        let mut child = start(&["count", "--limit", "0", "-o", &path]);
        let mut stdin = child.stdin.take().unwrap();
        let mut messages = BufReader::new(child.stderr.take().unwrap()).lines();
        writeln!(stdin, "{EASY}\n{}", &EASY[1..]).unwrap();
        assert!(messages.next().unwrap().unwrap().contains("80 cells"));
        writeln!(stdin, "{last}").unwrap();
        let pid = rustix::process::Pid::from_child(&child);
        rustix::process::kill_process(pid, rustix::process::Signal::INT).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(2));
        assert!(messages.next().unwrap().unwrap().contains("out.txt.partial"));
        assert_eq!(
            folder.files(),
            [("out.txt".into(), "old".into()), ("out.txt.partial".into(), "1\ninvalid\n".into())]
        );
    }
}
