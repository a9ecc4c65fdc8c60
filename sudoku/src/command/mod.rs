//! The `sudoku` command.
//!
//! A command in `commands` says what to print for a puzzle. `stream` feeds it the
//! `input` through the `pipeline`, which keeps the `output` in order.

mod commands;
mod diagnosis;
mod document;
mod examples;
mod file_type;
mod input;
mod kept;
mod options;
mod output;
mod pipeline;
mod results;
mod signals;
mod status;
mod steps;
mod stream;
mod writer;

use std::ffi::OsString;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser};

use examples::EXAMPLES;

/// Solves Sudoku of any size, in whatever form you have it
///
/// An input is a file, a puzzle typed as the argument, or - for standard input, which is also the
/// default. It may hold lines, grids, pencil marks, CSV, JSON, OpenSudoku XML or f-puzzles links,
/// from 4x4 to 36x36. Results go to standard output in the order of the input, and messages to
/// standard error.
#[derive(Parser)]
#[command(name = "sudoku", version, arg_required_else_help = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

/// Takes over the process, with its signals and standard streams, and gives its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments = arguments.into_iter().map(input::shield_puzzle);
    let cli = Cli::try_parse_from(arguments).unwrap_or_else(|error| with_tip(error).exit());
    signals::watch();
    let status = cli.command.run(Cli::command).unwrap_or_else(|error| {
        status::say(format_args!("error: {error}"));
        status::Status::Error
    });
    signals::end_if_interrupted();
    status as u8
}

/// A word that is unlike every command is most likely an input.
fn with_tip(mut error: clap::Error) -> clap::Error {
    if error.get(ContextKind::InvalidSubcommand).is_some()
        && error.get(ContextKind::SuggestedSubcommand).is_none()
    {
        let tip = "a command comes first, as in 'sudoku solve puzzles.txt'";
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}
