//! A file per command.

mod candidates;
mod canonical;
mod check;
mod compare;
mod convert;
mod count;
mod explain;
mod generate;
mod hint;
mod manual;
mod minimize;
mod neighbours;
mod rate;
mod render;
mod solve;

use crate::command::status::{Fatal, Status};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Solve puzzles, and prove that each solution is the only one
    Solve(solve::Solve),
    /// Count each puzzle's solutions
    Count(count::Count),
    /// Give the easiest next step, from a grid or from pencil marks
    Hint(hint::Hint),
    /// Say why a puzzle has no solution or several, and name the likeliest slips in copying it
    Check(check::Check),
    /// Give every step from a puzzle to its solution
    Explain(explain::Explain),
    /// Rate puzzles on Sudoku Explainer's scale
    Rate(rate::Rate),
    /// Make puzzles with one solution, as hard as you ask
    Generate(generate::Generate),
    /// Draw a puzzle as SVG or PNG, or many as a PDF booklet with answers
    Render(render::Render),
    /// Print the digits that each cell takes in some solution
    Candidates(candidates::Candidates),
    /// Write puzzles in another format
    Convert(convert::Convert),
    /// Print the least equivalent of each classic puzzle, or drop those that are equivalent to an earlier one
    Canonical(canonical::Canonical),
    /// Remove clues until none can go
    Minimize(minimize::Minimize),
    /// List the puzzles that lack some of a puzzle's clues and have others
    #[command(alias = "neighbors")]
    Neighbours(neighbours::Neighbours),
    /// Run strategies side by side, and report what each one takes
    Compare(compare::Compare),
    /// Print the script that completes these commands in a shell
    Completions(manual::Completions),
    /// Print the man page
    Man,
}

impl Command {
    /// `program` describes all the commands, for those that print their manual.
    pub fn run(self, program: fn() -> clap::Command) -> Result<Status, Fatal> {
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
            Self::Check(command) => command.run(),
            Self::Canonical(command) => command.run(),
            Self::Minimize(command) => command.run(),
            Self::Neighbours(command) => command.run(),
            Self::Compare(command) => command.run(),
            Self::Completions(command) => command.run(program()),
            Self::Man => manual::print_page(program()),
        }
    }
}
