//! A file per command.

mod candidates;
mod compare;
mod convert;
mod count;
mod explain;
mod generate;
mod hint;
mod manual;
mod rate;
mod render;
mod solve;

use crate::status::{Fatal, Status};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Solve puzzles, and prove that each solution is the only one
    Solve(solve::Solve),
    /// Count each puzzle's solutions
    Count(count::Count),
    /// Give the easiest next step, from a grid or from pencil marks
    Hint(hint::Hint),
    /// Give every step from a puzzle to its solution
    Explain(explain::Explain),
    /// Rate puzzles on Sudoku Explainer's scale
    Rate(rate::Rate),
    /// Make puzzles with one solution, as hard as you ask
    Generate(generate::Generate),
    /// Draw a puzzle as SVG, or many as a PDF booklet with answers
    Render(render::Render),
    /// Print the digits that each cell takes in some solution
    Candidates(candidates::Candidates),
    /// Write puzzles in another format
    Convert(convert::Convert),
    /// Run strategies side by side, and report what each one takes
    Compare(compare::Compare),
    /// Print the script that completes these commands in a shell
    Completions(manual::Completions),
    /// Print the man page
    Man,
}

impl Command {
    pub fn run(self) -> Result<Status, Fatal> {
        match self {
            Self::Solve(command) => command.run(),
            Self::Count(command) => command.run(),
            Self::Hint(command) => command.run(),
            Self::Explain(command) => command.run(),
            Self::Rate(command) => command.run(),
            Self::Generate(command) => command.run(),
            Self::Render(command) => command.run(),
            Self::Candidates(command) => command.run(),
            Self::Convert(command) => command.run(),
            Self::Compare(command) => command.run(),
            Self::Completions(command) => command.run(),
            Self::Man => manual::print_page(),
        }
    }
}
