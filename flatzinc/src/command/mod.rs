//! The `fzn-arcwise` command.

mod install;
mod manual;
mod options;
mod report;
mod solve;
mod watchdog;

use std::io::Read;
use std::path::Path;

use arcwise::Model;
use clap::Parser;

use self::options::Options;
use self::report::{Report, fail, log, print};
use self::solve::Run;
use crate::error::Note;
use crate::read::read;

pub fn run() {
    let options = Options::parse();
    if let Some(path) = &options.model {
        solve(path, &options)
    } else if let Some(shell) = options.completions {
        print(manual::completions(shell))
    } else if options.man {
        print(manual::page())
    } else {
        let file = install::install(options.install.flatten()).unwrap_or_else(|message| fail(message));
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
    if source.trim_start_matches('\u{feff}').trim_start().starts_with('{') {
        let model = Model::from_json(&source).map_err(|error| Note::new(0, error.message()));
        let ending = model.and_then(|model| run.solve_saved(model));
        report.finish(ending.map_err(|note| format!("{name}: error: {}", note.message())))
    }
    let ending = read(&source).and_then(|(problem, mut warnings)| {
        if let Some(count @ 1..) = options.num_solutions.filter(|_| problem.objective.is_some()) {
            let message = format!(
                "`-n {count}` is meant for satisfaction problems, and may stop this search short of the \
                 optimum; leave it out to get the best solution"
            );
            warnings.push(Note::new(problem.solve_at, message));
        }
        for warning in warnings {
            log(format_args!("{name}:{}", warning.located(&source, "warning")));
        }
        run.solve(problem)
    });
    report.finish(ending.map_err(|note| format!("{name}:{}", note.located(&source, "error"))))
}

fn load(path: &Path) -> std::io::Result<Vec<u8>> {
    if path != Path::new("-") {
        return std::fs::read(path);
    }
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes).map(|_| bytes)
}
