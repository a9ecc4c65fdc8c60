//! Searching a problem, and deciding what the search has proved.

use std::fmt::Display;
use std::mem::ManuallyDrop;
use std::time::Instant;

use arcwise::{Cancel, IntVar, Limits, Solver};

use super::options::Options;
use super::report::{Ending, Report, log};
use crate::error::{Note, Result};
use crate::presolve::{bound, is_bounded, relax};
use crate::problem::Problem;
use crate::translate::{Translation, translate};

pub(super) struct Run<'a> {
    options: &'a Options,
    report: &'a Report,
    cancel: Cancel,
    start: Instant,
}

/// What a search found.
#[derive(Clone, Copy, Default)]
struct Found {
    solutions: u64,
    best: Option<i64>,
}

impl<'a> Run<'a> {
    pub fn new(options: &'a Options, report: &'a Report, cancel: Cancel) -> Self {
        Self { options, report, cancel, start: Instant::now() }
    }

    pub fn solve(&self, mut problem: Problem) -> Result<Ending> {
        self.log(format_args!(
            "read {} variables and {} constraints",
            problem.variables.len() - 1,
            problem.rules.len()
        ));
        let original = (!is_bounded(&problem)).then(|| problem.clone());
        let Ok(cut) = bound(&mut problem) else { return Ok(self.refuted()) };
        let wanted = self.options.wanted(problem.objective.is_some());
        let (ending, found) = match translate(problem, wanted > 1)? {
            Some(translation) => self.search(translation, wanted)?,
            None => (self.refuted(), Found::default()),
        };
        match original {
            Some(original) if ending == Ending::Exhausted && !cut.is_empty() => self.confirm(original, found),
            _ => Ok(ending),
        }
    }

    /// Ends a run that presolving has settled.
    fn refuted(&self) -> Ending {
        self.report_effort(Default::default(), Instant::now());
        Ending::Exhausted
    }

    fn solver(&self, translation: &Translation) -> Result<Solver> {
        let search = translation.search.clone().inference(self.options.inference.into());
        let search = search.free(self.options.free_search).threads(self.options.parallel.into());
        let search = search.seed(self.options.random_seed as u64).profile(self.options.profile);
        let solver = Solver::new(&translation.model, &search);
        let mut solver = solver.map_err(|error| Note::new(translation.solve_at, error.message()))?;
        solver.set_limits(Limits::new().cancel(self.cancel.clone()));
        Ok(solver)
    }

    fn search(&self, translation: Translation, wanted: u64) -> Result<(Ending, Found)> {
        // The process is about to end, and freeing a big model takes as long as building it.
        let mut solver = ManuallyDrop::new(self.solver(&translation)?);
        let translation = ManuallyDrop::new(translation);
        self.log("built the solver");
        let (search_start, mut found) = (Instant::now(), Found::default());
        let mut solutions = solver.solutions();
        let ending = loop {
            let solution = match solutions.next() {
                Some(Ok(solution)) => solution,
                Some(Err(_)) => break Ending::Open,
                None => break Ending::Exhausted,
            };
            found = Found { solutions: found.solutions + 1, best: solution.objective() };
            self.report.solution(
                &translation.outputs,
                &solution,
                found.best.is_some() && !self.options.shows_each(),
            );
            if let Some(best) = found.best {
                self.log(format_args!("found a solution with objective {best}"));
            }
            if found.solutions == wanted {
                break Ending::Open;
            }
        };
        drop(solutions);
        self.log("the search has ended");
        self.report_effort(solver.statistics(), search_start);
        found.best.into_iter().for_each(|best| self.statistic("objective", best));
        for row in solver.propagator_statistics() {
            let name = camel_case(&row.name);
            self.statistic(format_args!("callsOf{name}"), row.calls);
            self.statistic(format_args!("timeOf{name}"), row.time.as_secs_f64());
        }
        Ok((ending, found))
    }

    /// Decides whether a search that exhausted the engine's range has exhausted the integers.
    fn confirm(&self, original: Problem, found: Found) -> Result<Ending> {
        let Some((relaxed, at)) = relax(original, found.best) else { return Ok(Ending::Exhausted) };
        let lacking = match found {
            Found { solutions: 0, .. } => "no solution",
            Found { best: Some(_), .. } => "no better solution",
            Found { best: None, .. } => "no other solution",
        };
        self.log("checking whether the result depends on the range of the unbounded variables");
        match translate(relaxed, false)?.map(|translation| self.solver(&translation)).transpose()? {
            None => Ok(Ending::Exhausted),
            Some(mut solver) => match solver.solve() {
                Ok(None) => Ok(Ending::Exhausted),
                Err(_) => Ok(Ending::Open),
                Ok(Some(_)) => Err(Note::new(
                    at,
                    format!(
                        "there is {lacking} within ±{}, the range of this solver, but this variable may go \
                         beyond it; give it bounds, or scale the model down",
                        IntVar::MAX
                    ),
                )),
            },
        }
    }

    fn report_effort(&self, effort: arcwise::Statistics, search_start: Instant) {
        self.statistic("initTime", format_args!("{:.6}", (search_start - self.start).as_secs_f64()));
        self.statistic("solveTime", format_args!("{:.6}", search_start.elapsed().as_secs_f64()));
        self.statistic("nSolutions", effort.solutions);
        self.statistic("nodes", effort.nodes);
        self.statistic("failures", effort.failures);
        self.statistic("restarts", effort.restarts);
        self.statistic("propagations", effort.propagations);
        self.statistic("peakDepth", effort.peak_depth);
    }

    fn statistic(&self, name: impl Display, value: impl Display) {
        if self.options.statistics || self.options.profile {
            self.report.statistic(name, value);
        }
    }

    fn log(&self, message: impl Display) {
        if self.options.verbose {
            log(format_args!("{:9.3} s  {message}", self.start.elapsed().as_secs_f64()));
        }
    }
}

/// A propagator's name as part of a statistic's, which holds letters and digits only.
fn camel_case(name: &str) -> String {
    let words = name.split(|symbol: char| !symbol.is_ascii_alphanumeric());
    words.filter_map(|word| Some(word.get(..1)?.to_ascii_uppercase() + &word[1..])).collect()
}
