//! The `sudoku` command.
//!
//! A command in [`commands`] says what to print for a puzzle. [`stream`] feeds it the
//! [`input`] through the [`pipeline`], which keeps the [`output`] in order.

mod commands;
mod diagnosis;
mod document;
mod input;
mod options;
mod output;
mod pipeline;
mod signals;
mod status;
mod steps;
mod stream;

use std::process::ExitCode;

use clap::Parser;

const EXAMPLES: &str = "\
Examples:
  sudoku solve 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
  sudoku solve puzzles.txt -o solutions.txt
  sudoku count --limit 2 < puzzles.csv";

/// Solves Sudoku of any size, in whatever form you have it
#[derive(Parser)]
#[command(name = "sudoku", version, arg_required_else_help = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    let cli = Cli::parse_from(std::env::args_os().map(input::shield_puzzle));
    let status = cli.command.run().unwrap_or_else(|error| {
        status::say(format_args!("error: {error}"));
        status::Status::Error
    });
    signals::end_if_interrupted();
    status.into()
}
