//! What the examples share: reading arguments and printing answers.

mod job;

pub use job::{Job, colour};

use std::io::{self, ErrorKind, Write};
use std::ops::RangeInclusive;
use std::process::ExitCode;

/// A value, or a message for the user.
pub type Outcome<T = String> = Result<T, Box<dyn std::error::Error>>;

/// Calls `solve` with the command line's arguments, or with `default` if there are none, and
/// prints its answer.
pub fn run(default: &[&str], solve: fn(&[&str]) -> Outcome) -> ExitCode {
    let given: Vec<_> = std::env::args_os().skip(1).map(|arg| arg.to_string_lossy().into_owned()).collect();
    let given: Vec<&str> = given.iter().map(String::as_str).collect();
    let printed = solve(if given.is_empty() { default } else { &given }).and_then(|answer| {
        match writeln!(io::stdout(), "{answer}") {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(()),
        }
    });
    let Err(error) = printed else { return ExitCode::SUCCESS };
    eprintln!("error: {error}\nexample arguments: '{}'", default.join("' '"));
    ExitCode::FAILURE
}

/// Reads a number within `range`. `what` names it in the error.
pub fn number(text: &str, what: &str, range: RangeInclusive<i64>) -> Outcome<i64> {
    let number = text.trim().parse().ok().filter(|number| range.contains(number));
    Ok(number.ok_or(format!(
        "{what} must be a number from {} to {}, not '{text}'",
        range.start(),
        range.end()
    ))?)
}

/// Lays out rows of cells in columns of one width.
pub fn table(rows: impl IntoIterator<Item = impl IntoIterator<Item = impl ToString>>) -> String {
    let rows: Vec<Vec<String>> =
        rows.into_iter().map(|row| row.into_iter().map(|cell| cell.to_string()).collect()).collect();
    let width = rows.iter().flatten().map(|cell| cell.chars().count()).max().unwrap_or(0);
    let line =
        |row: &Vec<String>| row.iter().map(|cell| format!("{cell:>width$}")).collect::<Vec<_>>().join(" ");
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/modelling.md")]
struct ModellingGuide;

#[cfg(doctest)]
#[doc = include_str!("../../docs/techniques.md")]
struct TechniquesGuide;

#[cfg(doctest)]
#[doc = include_str!("../../docs/propagators.md")]
struct PropagatorGuide;

#[cfg(doctest)]
#[doc = include_str!("../../docs/search.md")]
struct SearchGuide;

#[cfg(doctest)]
#[doc = include_str!("../../docs/optimising.md")]
struct OptimisingGuide;

#[cfg(doctest)]
#[doc = include_str!("../../docs/planning.md")]
struct PlanningGuide;

#[cfg(doctest)]
#[doc = include_str!("../../docs/variants.md")]
struct VariantsGuide;

#[cfg(doctest)]
#[doc = include_str!("../../docs/generating.md")]
struct GeneratingGuide;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../engine/README.md")]
struct EngineReadme;

#[cfg(doctest)]
#[doc = include_str!("../../sudoku/README.md")]
struct SudokuReadme;
