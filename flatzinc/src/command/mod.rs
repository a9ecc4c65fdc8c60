//! The `fzn-arcwise` command.

mod install;
mod options;
mod report;
mod solve;
mod watchdog;

use std::io::Read;
use std::path::Path;

use clap::Parser;

use self::options::Options;
use self::report::{Report, fail, log};
use self::solve::Run;
use crate::read::read;

/// Runs the command, and exits the process.
pub fn main() -> ! {
    let options = Options::parse();
    let Some(path) = &options.model else {
        match install::install(options.install.flatten()) {
            Ok(file) => {
                log(format_args!("wrote {}; now try `minizinc --solver arcwise model.mzn`", file.display()))
            }
            Err(message) => fail(message),
        }
        std::process::exit(0)
    };
    let report = Report::new();
    let cancel = watchdog::start(options.time_limit, report.clone());
    let cancel = cancel.unwrap_or_else(|error| fail(format_args!("cannot watch for signals: {error}")));
    let name = path.display();
    let bytes = load(path).unwrap_or_else(|error| fail(format_args!("cannot read {name}: {error}")));
    let source = String::from_utf8_lossy(&bytes);
    let run = Run::new(&options, &report, cancel);
    let ending = read(&source).and_then(|(problem, warnings)| {
        for warning in warnings {
            log(format_args!("warning: {name}:{}", warning.locate(&source)));
        }
        run.solve(problem)
    });
    report.finish(ending.map_err(|note| format!("{name}:{}", note.locate(&source))))
}

fn load(path: &Path) -> std::io::Result<Vec<u8>> {
    if path != Path::new("-") {
        return std::fs::read(path);
    }
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes).map(|_| bytes)
}
