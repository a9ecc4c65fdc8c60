//! A file per command.

mod compare;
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
    /// Run strategies side by side, and report what each one takes
    Compare(compare::Compare),
}

impl Command {
    pub fn run(self) -> Result<Status, Fatal> {
        match self {
            Self::Solve(command) => command.run(),
            Self::Count(command) => command.run(),
            Self::Convert(command) => command.run(),
            Self::Compare(command) => command.run(),
        }
    }
}
