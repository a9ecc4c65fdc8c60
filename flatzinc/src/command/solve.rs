//! Searching a problem, and deciding what the search has proved.

use std::fmt::Display;
use std::mem::ManuallyDrop;
use std::time::{Duration, Instant};

use arcwise::{Cancel, Inference, IntVar, Limits, Model, Search, Solution, Solver};

use super::options::Options;
use super::progress::{logger, shown};
use super::report::{Ending, Report, log};
use crate::error::{Note, Result};
use crate::problem::{Problem, Term};
use crate::range::{bound, is_bounded, rays, relax};
use crate::translate::{Translation, translate};

/// The longest steps of the rays that are looked for, in turn. Short ones are refuted sooner.
const RAY_STEPS: [i64; 2] = [1 << 6, 1 << 20];
const RAY_PATIENCE: Duration = Duration::from_secs(1);
/// A proof about values beyond the range gets this long, and ten times what the run has taken.
const PROOF_PATIENCE: Duration = Duration::from_secs(5);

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

/// A problem as it was before the engine's range was imposed, and [where](bound) that cut it.
struct Uncut {
    problem: Problem,
    cuts: Vec<Term>,
}

impl Uncut {
    fn may_be_unbounded(&self) -> bool {
        self.problem.objective.is_some_and(|objective| self.cuts.contains(&objective.gain()))
    }
}

impl<'a> Run<'a> {
    pub fn new(options: &'a Options, report: &'a Report, cancel: Cancel) -> Self {
        Self { options, report, cancel, start: Instant::now() }
    }

    pub fn solve(&self, mut problem: Problem) -> Result<Ending> {
        self.log(format_args!(
            "read {} variables and {} constraints",
            problem.variables.len() - 1,
            problem.requirements.len()
        ));
        let original = (!is_bounded(&problem)).then(|| problem.clone());
        let Ok(cuts) = bound(&mut problem) else { return Ok(self.refuted()) };
        let uncut = original.filter(|_| !cuts.is_empty()).map(|problem| Uncut { problem, cuts });
        let suspect = uncut.as_ref().filter(|uncut| uncut.may_be_unbounded());
        let wanted = self.options.wanted(problem.objective.is_some());
        // Trying the best value first can delay the first solution for ever, so ask for any.
        if let Some(uncut) = suspect.filter(|_| wanted == u64::MAX)
            && self.has_ray_from_any(uncut, Problem { objective: None, ..problem.clone() }).is_some()
        {
            self.report_effort(Default::default(), self.start);
            return Ok(Ending::Unbounded);
        }
        // The levels that do not cascade compute a hidden variable, where they would assign a shown one.
        let hiding =
            wanted > 1 && problem.objective.is_none() || !Inference::from(self.options.inference).cascades();
        let (ending, found) = match translate(problem, hiding)? {
            Some(translation) => self.search(translation, wanted, suspect)?,
            None => (self.refuted(), Found::default()),
        };
        match uncut {
            Some(uncut) if ending == Ending::Exhausted => self.confirm(uncut, found),
            _ => Ok(ending),
        }
    }

    pub fn solve_saved(&self, model: Model) -> Result<Ending> {
        let wanted = self.options.wanted(model.costs().next().is_some());
        Ok(self.search(Translation::saved(model), wanted, None)?.0)
    }

    /// Ends a run that the domains alone have settled.
    fn refuted(&self) -> Ending {
        self.report_effort(Default::default(), Instant::now());
        Ending::Exhausted
    }

    fn solver(&self, translation: &Translation, search: Search) -> Result<Solver> {
        let search = search.inference(self.options.inference.into());
        let search = search.free(self.options.free_search).threads(self.options.parallel.into());
        let search = search.seed(self.options.random_seed as u64).profile(self.options.profile);
        Solver::new(&translation.model, &search)
            .map_err(|error| Note::new(translation.solve_at, error.message()))
    }

    /// A `suspect` is the problem, if its objective may have no bound.
    fn search(
        &self,
        translation: Translation,
        wanted: u64,
        suspect: Option<&Uncut>,
    ) -> Result<(Ending, Found)> {
        let mut search = translation.search.clone();
        if self.options.verbose {
            search = search.observe(logger(self.start, translation.unit));
        }
        // The process is about to end, and freeing a big model takes as long as building it.
        let mut solver = ManuallyDrop::new(self.solver(&translation, search)?);
        // Asked for one solution, the solver is free to find it in any way.
        let limits = Limits::new().cancel(self.cancel.clone()).solutions(wanted);
        solver
            .set_limits(self.options.gap.filter(|_| suspect.is_none()).into_iter().fold(limits, Limits::gap));
        let translation = ManuallyDrop::new(translation);
        self.log("built the solver");
        let (search_start, mut found) = (Instant::now(), Found::default());
        let mut solutions = solver.solutions();
        let is_endless =
            |solution: &Solution| suspect.is_some_and(|uncut| self.has_ray(uncut, &translation, solution));
        let mut untried = None;
        let ending = loop {
            let solution = match solutions.next() {
                Some(Ok(solution)) => solution,
                Some(Err(_)) => break Ending::Open,
                None if untried.as_ref().is_some_and(is_endless) => break Ending::Unbounded,
                None => break Ending::Exhausted,
            };
            found = Found { solutions: found.solutions + 1, best: solution.objective() };
            self.report.solution(&translation, &solution, found.best.is_some() && !self.options.shows_each());
            if found.solutions == wanted {
                break Ending::Open;
            }
            // A search that climbs in small steps never reaches its last solution.
            let is_due = found.solutions.is_power_of_two() && found.solutions.ilog2() % 4 == 0;
            if is_due && is_endless(&solution) {
                break Ending::Unbounded;
            }
            untried = (!is_due).then_some(solution);
        };
        drop(solutions);
        self.log("the search has ended");
        self.report_effort(solver.statistics(), search_start);
        found.best.into_iter().for_each(|best| self.statistic("objective", shown(best, translation.unit)));
        // Where the engine's range has cut the objective short, its bound is not the model's.
        if let Some(bound) = solver.bound().filter(|_| suspect.is_none()) {
            self.statistic("objectiveBound", shown(bound, translation.unit));
        }
        for row in solver.propagator_statistics() {
            let name = camel_case(&row.name);
            self.statistic(format_args!("callsOf{name}"), row.calls);
            self.statistic(format_args!("timeOf{name}"), row.time.as_secs_f64());
        }
        Ok((ending, found))
    }

    fn has_ray_from_any(&self, uncut: &Uncut, problem: Problem) -> Option<()> {
        let translation = translate(problem, false).ok()??;
        self.has_ray(uncut, &translation, &self.solve_briefly(&translation)?).then_some(())
    }

    fn solve_briefly(&self, translation: &Translation) -> Option<Solution> {
        let mut solver = translation.model.solver().ok()?;
        solver.set_limits(Limits::new().timeout(RAY_PATIENCE).cancel(self.cancel.clone()));
        solver.solve().ok()?
    }

    /// Whether a short search finds a way to improve `solution` for ever.
    fn has_ray(&self, uncut: &Uncut, translation: &Translation, solution: &Solution) -> bool {
        let values: Vec<_> = solution.values(&translation.handles.0);
        let find = |longest| {
            let rays = rays(&uncut.problem, &uncut.cuts, &values, longest).ok()?;
            self.solve_briefly(&translate(rays, false).ok()??)
        };
        RAY_STEPS.into_iter().find_map(find).is_some()
    }

    /// Decides whether a search that exhausted the engine's range has exhausted the integers.
    fn confirm(&self, uncut: Uncut, found: Found) -> Result<Ending> {
        let Some((relaxed, at)) = relax(uncut.problem, &uncut.cuts, found.best)? else {
            return Ok(Ending::Exhausted);
        };
        let lacking = match found {
            Found { solutions: 0, .. } => "no solution",
            Found { best: Some(_), .. } => "no better solution",
            Found { best: None, .. } => "no other solution",
        };
        self.log("checking whether the result depends on the range of the unbounded variables");
        let Some(translation) = translate(relaxed, false)? else { return Ok(Ending::Exhausted) };
        let mut solver = self.solver(&translation, translation.search.clone())?;
        let patience = PROOF_PATIENCE + 10 * self.start.elapsed();
        solver.set_limits(Limits::new().timeout(patience).cancel(self.cancel.clone()));
        match solver.solve() {
            Ok(None) => Ok(Ending::Exhausted),
            Err(_) if self.cancel.is_cancelled() => Ok(Ending::Open),
            Ok(Some(_)) | Err(_) => Err(Note::new(
                at,
                format!(
                    "there is {lacking} within ±{}, the range of this solver, but this variable may go \
                     beyond it; give it bounds, or scale the model down",
                    IntVar::MAX
                ),
            )),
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
