//! How the program ends, and how it speaks.

use std::fmt::Display;
use std::io::{self, Write};

/// A fault that ends the command.
pub type Fatal = Box<dyn std::error::Error + Send + Sync>;

/// The exit status. A later one outranks an earlier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Every puzzle got its answer.
    #[default]
    Success = 0,
    /// A puzzle has no solution, or time ran out.
    Unanswered = 1,
    /// A wrong call, or input that could not be read.
    Error = 2,
}

/// Prints a line to standard error. Unlike `eprintln!`, it survives a closed pipe.
pub fn say(message: impl Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}
