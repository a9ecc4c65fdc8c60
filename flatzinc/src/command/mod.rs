//! The `fzn-arcwise` command.

mod install;
mod manual;
mod options;
mod progress;
mod report;
mod solve;
mod watchdog;

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use arcwise::Model;
use clap::Parser;

use self::options::Options;
use self::report::{Ending, Report, fail, log, print};
use self::solve::Run;
use crate::error::Note;
use crate::json;
use crate::read::read;

/// Takes over the process. `program` tells the path by which MiniZinc is to start it.
pub fn run(arguments: impl IntoIterator<Item = OsString>, program: impl FnOnce() -> io::Result<PathBuf>) {
    let options = Options::parse_from(arguments);
    if let Some(path) = &options.model {
        solve(path, &options)
    } else if let Some(shell) = options.completions {
        print(manual::completions(shell))
    } else if options.man {
        print(manual::page())
    } else {
        let file =
            install::install(options.install.flatten(), program()).unwrap_or_else(|message| fail(message));
        log(format_args!("wrote {}; now try `minizinc --solver arcwise model.mzn`", file.display()))
    }
}

fn solve(path: &Path, options: &Options) -> ! {
    let report = Report::new();
    let cancel = watchdog::start(options.time_limit, report.clone());
    let cancel = cancel.unwrap_or_else(|error| fail(format_args!("cannot watch for signals: {error}")));
    let name = if path == Path::new("-") { "<stdin>".into() } else { path.to_string_lossy() };
    let bytes = load(path).unwrap_or_else(|error| fail(format_args!("cannot read {name}: {error}")));
    let source = String::from_utf8_lossy(&bytes);
    let run = Run::new(options, &report, cancel);
    let json = Some(source.trim_start_matches('\u{feff}')).filter(|text| text.trim_start().starts_with('{'));
    let placeless = |message: &str| format!("{name}: error: {message}");
    report.finish(match json.map(|json| (json, is_saved_model(json))) {
        None => solve_text(&source, &run, options, |note, label| {
            format!("{name}:{}", note.located(&source, label))
        }),
        Some((json, true)) => {
            Model::from_json(json).map_err(|error| placeless(error.message())).and_then(|model| {
                if let Some(message) = early_stop(options, model.costs().next().is_some()) {
                    log(format_args!("{name}: warning: {message}"));
                }
                run.solve_saved(model).map_err(|note| placeless(note.message()))
            })
        }
        Some((json, false)) => json::convert(json).map_err(|message| placeless(&message)).and_then(|flat| {
            solve_text(&flat.text, &run, options, |note, label| {
                let place = &flat.places[(note.line(&flat.text) - 1).min(flat.places.len() - 1)];
                format!("{name}: {label}: {place}: {}", note.message())
            })
        }),
    })
}

/// Of the two kinds of JSON, only a saved model names its format.
fn is_saved_model(json: &str) -> bool {
    json.contains("\"arcwise-model\"")
}

/// `place` puts a note into words, after where it is and its label.
fn solve_text(
    source: &str,
    run: &Run<'_>,
    options: &Options,
    place: impl Fn(Note, &str) -> String,
) -> Result<Ending, String> {
    let (problem, mut warnings) = read(source).map_err(|note| place(note, "error"))?;
    if let Some(message) = early_stop(options, problem.objective.is_some()) {
        warnings.push(Note::new(problem.solve_at, message));
    }
    warnings.into_iter().for_each(|warning| log(place(warning, "warning")));
    run.solve(problem).map_err(|note| place(note, "error"))
}

/// The warning for a limit on the solutions of an optimisation.
fn early_stop(options: &Options, has_objective: bool) -> Option<String> {
    let count = options.num_solutions.filter(|&count| count > 0 && has_objective)?;
    Some(format!(
        "`-n {count}` is meant for satisfaction problems, and may stop this search short of the \
         optimum; leave it out to get the best solution"
    ))
}

fn load(path: &Path) -> io::Result<Vec<u8>> {
    if path != Path::new("-") {
        return std::fs::read(path);
    }
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes).map(|_| bytes)
}
