//! Running the command and reading what it prints.

use std::io::Write;
use std::process::{Child, Command, Stdio};

pub const EXHAUSTED: &str = "==========\n";
pub const UNSATISFIABLE: &str = "=====UNSATISFIABLE=====\n";
pub const UNKNOWN: &str = "=====UNKNOWN=====\n";

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

pub fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fzn-arcwise"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Starts the command on `model`. `flags` are separated by spaces.
pub fn start(model: impl AsRef<[u8]>, flags: &str) -> Child {
    let mut child = command().args(flags.split_whitespace()).arg("-").spawn().unwrap();
    // A run that ends early, as it may, stops reading.
    let _ = child.stdin.take().unwrap().write_all(model.as_ref());
    child
}

pub fn finish(child: Child) -> Run {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

pub fn run(model: impl AsRef<[u8]>, flags: &str) -> Run {
    finish(start(model, flags))
}

impl Run {
    /// The values of the single variables in each solution, in the order printed.
    pub fn solutions(&self) -> Vec<Vec<i64>> {
        let value = |line: &str| match line.split_once(" = ").unwrap().1.trim_end_matches(';') {
            "true" => 1,
            "false" => 0,
            number => number.parse().unwrap(),
        };
        let mut blocks: Vec<_> = self.out.split("----------\n").collect();
        blocks.pop();
        blocks.into_iter().map(|block| block.lines().map(value).collect()).collect()
    }

    /// Whether the run succeeded and says that nothing is left to find.
    pub fn is_complete(&self) -> bool {
        let verdict = if self.out.contains("----------") { EXHAUSTED } else { UNSATISFIABLE };
        self.status == Some(0) && self.out.ends_with(verdict)
    }

    pub fn statistic(&self, name: &str) -> f64 {
        let prefix = format!("%%%mzn-stat: {name}=");
        self.out.lines().find_map(|line| line.strip_prefix(&prefix)).expect(name).parse().unwrap()
    }
}
