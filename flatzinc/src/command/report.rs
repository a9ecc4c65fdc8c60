//! All that the command prints, and its exit.

use std::fmt::{Display, Write as _};
use std::io::{self, Write as _};
use std::process::exit;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use arcwise::Solution;

use crate::problem::Output;
use crate::translate::Translation;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// Nothing is left to find.
    Exhausted,
    /// There may be more solutions, or better ones.
    Open,
    /// Every solution has a better one.
    Unbounded,
}

/// Standard output. The search and the watchdog share it, and the first to finish ends the process.
#[derive(Clone)]
pub(super) struct Report(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    has_solution: bool,
    /// The best solution so far, where only the last is to be shown.
    withheld: String,
    statistics: String,
}

impl Report {
    pub fn new() -> Self {
        Self(Arc::default())
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Prints a solution, or with `withhold` keeps it until a better one comes or the run ends.
    pub fn solution(&self, translation: &Translation, solution: &Solution, withhold: bool) {
        let mut state = self.state();
        state.has_solution = true;
        state.withheld.clear();
        for output in &translation.outputs {
            let values = output.terms.iter().map(|&term| solution.value(translation.handles.var(term)));
            write_output(&mut state.withheld, output, values);
        }
        state.withheld.push_str("----------\n");
        if !withhold {
            print(&state.withheld);
            state.withheld.clear();
        }
    }

    /// Adds a statistic to those that are printed at the end.
    pub fn statistic(&self, name: impl Display, value: impl Display) {
        let _ = writeln!(self.state().statistics, "%%%mzn-stat: {name}={value}");
    }

    /// Prints the verdict, or logs the error, and exits.
    pub fn finish(&self, ending: Result<Ending, String>) -> ! {
        // Held to the end, so that nothing follows the verdict.
        let state = self.state();
        if ending != Ok(Ending::Unbounded) {
            print(&state.withheld);
        }
        print(match (&ending, state.has_solution) {
            (Ok(Ending::Exhausted), true) => "==========\n",
            (Ok(Ending::Exhausted), false) => "=====UNSATISFIABLE=====\n",
            (Ok(Ending::Open), false) => "=====UNKNOWN=====\n",
            (Ok(Ending::Unbounded), _) => "=====UNBOUNDED=====\n",
            _ => "",
        });
        if !state.statistics.is_empty() {
            print(format!("{}%%%mzn-stat-end\n", state.statistics));
        }
        exit(ending.map_err(log).map_or(1, |_| 0))
    }
}

// Writing to a string cannot fail.
fn write_output(text: &mut String, output: &Output, values: impl Iterator<Item = i64>) {
    let _ = write!(text, "{} = ", output.name);
    let is_array = !output.dimensions.is_empty();
    if is_array {
        let _ = write!(text, "array{}d(", output.dimensions.len());
        for (first, last) in &output.dimensions {
            let _ = write!(text, "{first}..{last}, ");
        }
        text.push('[');
    }
    for (place, value) in values.enumerate() {
        text.push_str(if place > 0 { ", " } else { "" });
        let _ = match output.units.get(place) {
            Some(unit) => text.write_str(&unit.show(value)),
            None if output.boolean => write!(text, "{}", value == 1),
            None => write!(text, "{value}"),
        };
    }
    text.push_str(if is_array { "]);\n" } else { ";\n" });
}

pub(super) fn print(text: impl AsRef<[u8]>) {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_ref()).and_then(|()| stdout.flush()) {
        Ok(()) => {}
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => exit(0),
        Err(error) => fail(format_args!("cannot write the output: {error}")),
    }
}

/// Writes a line to standard error, if that is still open.
pub(super) fn log(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub(super) fn fail(message: impl Display) -> ! {
    log(format_args!("error: {message}"));
    exit(1)
}
