//! A file per command.

mod convert;
mod count;
mod solve;

use crate::status::{Fatal, Status};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Solve puzzles, and prove that each solution is the only one
    Solve(solve::Solve),
    /// Count each puzzle's solutions
    Count(count::Count),
    /// Write puzzles in another format
    Convert(convert::Convert),
}

impl Command {
    pub fn run(self) -> Result<Status, Fatal> {
        match self {
            Self::Solve(command) => command.run(),
            Self::Count(command) => command.run(),
            Self::Convert(command) => command.run(),
        }
    }
}
