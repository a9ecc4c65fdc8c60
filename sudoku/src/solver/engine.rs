//! The constraint engine as a back end.

use std::ops::ControlFlow;

use arcwise::constraints::{AllDifferent, Strength};
use arcwise::{
    Branch, Inference, Limits, Model, PropagatorStatistics, Restarts, Search, Stopped, VariableChoice,
};

use super::race::Race;
use super::{Backend, Budget, Count, Order, Outcome, SolveError, SolverBuilder, Statistics, Strategy};
use crate::clock::Instant;
use crate::grid::{Puzzle, Solution};
use crate::model::{Grid, MostEffect};

/// How many sets of rules keep their model, for input that mixes a few sizes.
const KEPT: usize = 4;
const LARGEST_WITHOUT_LEARNING: usize = 16;
/// The restarts of the rival in a [`Race`]. Rare ones make the engine build on its best attempt.
const PATIENT: Restarts = Restarts::Luby(1000);

/// A puzzle without clues, with its model.
pub(super) struct Kept {
    rules: Puzzle,
    pub grid: Grid,
    pub solver: arcwise::Solver,
    /// The other side of a [`Race`].
    rival: Option<arcwise::Solver>,
}

pub(super) struct Engine {
    settings: SolverBuilder,
    /// The oldest first.
    kept: Vec<Kept>,
    /// The statistics of the models that were dropped.
    dropped: Vec<PropagatorStatistics>,
}

impl Engine {
    pub(super) fn new(settings: &SolverBuilder) -> Self {
        Self { settings: settings.clone(), kept: Vec::new(), dropped: Vec::new() }
    }

    pub(super) fn statistics(&self) -> Vec<PropagatorStatistics> {
        let mut totals = self.dropped.clone();
        self.kept.iter().for_each(|kept| add_statistics(&mut totals, &kept.solver));
        totals
    }

    fn prepare(&mut self, puzzle: &Puzzle, budget: &Budget) -> Result<usize, SolveError> {
        let known = self.kept.iter().position(|kept| kept.rules.has_rules_of(puzzle));
        if known.is_none() {
            if self.kept.len() == KEPT {
                add_statistics(&mut self.dropped, &self.kept.remove(0).solver);
            }
            self.kept.push(build(&self.settings, puzzle.blank(), budget)?);
        }
        Ok(known.unwrap_or(self.kept.len() - 1))
    }

    /// Searches until `visit`, which is told of each solution and its number, breaks.
    fn run(
        &mut self,
        puzzle: &Puzzle,
        budget: &Budget,
        visit: impl FnMut(&Grid, &arcwise::Solution, u64) -> ControlFlow<()>,
    ) -> Outcome {
        let place = match self.prepare(puzzle, budget) {
            Ok(place) => place,
            Err(error) => return Outcome::unsearched(Err(error)),
        };
        let kept = &mut self.kept[place];
        kept.pose(puzzle, budget);
        let Kept { grid, solver, rival, .. } = kept;
        let Some(rival) = rival.as_ref().filter(|_| budget.nodes.is_none()) else {
            let (count, solution) = follow(solver.solutions(), (puzzle, grid), budget, visit);
            return Outcome { count, solution, statistics: Statistics::of(&[solver.statistics()]) };
        };
        let mut race = Race::run([solver, rival], self.settings.threads);
        let (count, solution) = follow(&mut race, (puzzle, grid), budget, visit);
        Outcome { count, solution, statistics: Statistics::of(&race.statistics()) }
    }
}

impl Kept {
    /// Makes the searches to come those of `puzzle`.
    pub(super) fn pose(&mut self, puzzle: &Puzzle, budget: &Budget) {
        for solver in std::iter::once(&mut self.solver).chain(&mut self.rival) {
            solver.set_limits(limits(budget));
            solver.assume(self.grid.givens(puzzle)).expect("the givens are about the grid's variables");
        }
    }
}

/// Counts `solutions` until `visit` breaks, and keeps the first.
fn follow(
    solutions: impl Iterator<Item = Result<arcwise::Solution, Stopped>>,
    (puzzle, grid): (&Puzzle, &Grid),
    budget: &Budget,
    mut visit: impl FnMut(&Grid, &arcwise::Solution, u64) -> ControlFlow<()>,
) -> (Result<Count, SolveError>, Option<Solution>) {
    let (mut seen, mut first) = (0, None);
    for found in solutions {
        let Ok(found) = found else { return (Err(budget.reason()), first) };
        seen += 1;
        first.get_or_insert_with(|| Solution::new(puzzle, grid.values(&found)));
        if visit(grid, &found, seen).is_break() {
            return (Ok(Count::AtLeast(seen)), first);
        }
    }
    (Ok(Count::Exactly(seen)), first)
}

impl Backend for Engine {
    fn search(&mut self, puzzle: &Puzzle, limit: u64, budget: &Budget) -> Outcome {
        self.run(puzzle, budget, |_, _, seen| {
            if seen < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    }

    fn for_each_solution(
        &mut self,
        puzzle: &Puzzle,
        budget: &Budget,
        visit: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Outcome {
        self.run(puzzle, budget, |grid, found, _| visit(&grid.values(found)))
    }
}

pub(super) fn build(settings: &SolverBuilder, rules: Puzzle, budget: &Budget) -> Result<Kept, SolveError> {
    let geometry = rules.geometry();
    let mut model = Model::new();
    let grid = Grid::new(&mut model, geometry);
    match settings.strategy {
        Strategy::Mac | Strategy::Probing => post_all_different(&mut model, &grid),
        Strategy::MacBinary | Strategy::ForwardChecking | Strategy::Backtrack => {
            grid.pairs().for_each(|pair| model.post(pair))
        }
        _ => grid.post_rules_with(
            &mut model,
            &settings.rules.clone().unwrap_or_default(),
            !settings.profile,
            settings.simd,
        ),
    }
    // Learning wins where search is long: on big grids, and where a variant's rules interact.
    let is_hard = rules.has_variants() || geometry.size() > LARGEST_WITHOUT_LEARNING;
    let is_free = is_hard && settings.strategy == Strategy::Auto && settings.order == Order::Auto;
    post_variants(&mut model, &grid, &rules, !is_free && settings.strategy != Strategy::Learning, budget)?;
    let search = Search::new().profile(settings.profile).inference(match settings.strategy {
        Strategy::Backtrack => Inference::Backtrack,
        Strategy::ForwardChecking => Inference::ForwardChecking,
        Strategy::Probing => Inference::Probing,
        Strategy::Learning => Inference::Learning,
        _ if is_free && rules.has_variants() => Inference::Adaptive,
        _ if is_free => Inference::Auto,
        _ => Inference::Mac,
    });
    let by = |choice| Branch::on(grid.vars().iter().copied()).variable(choice);
    let search = match (settings.order, settings.strategy) {
        _ if is_free => search,
        (Order::Auto, Strategy::Learning) => search,
        (Order::Auto, Strategy::Auto | Strategy::Rules) | (Order::MostEffect, _) => {
            search.branch(MostEffect::new(&grid))
        }
        (Order::Auto | Order::SmallestDomain, _) => search.branch(by(VariableChoice::SmallestDomain)),
        (Order::Input, _) => search.branch(by(VariableChoice::InputOrder)),
        (Order::DomWdeg, _) => search.branch(by(VariableChoice::DomWdeg)),
    };
    let search = if rules.has_variants() { search.distinct_on(grid.vars().iter().copied()) } else { search };
    let make = |search: &Search| arcwise::Solver::new(&model, search).map_err(|_| SolveError::InvalidVariant);
    let is_raced = is_free && !rules.has_variants() && !settings.profile;
    let rival = is_raced.then(|| make(&search.clone().restarts(PATIENT))).transpose()?;
    Ok(Kept { rules, grid, solver: make(&search)?, rival })
}

fn post_variants(
    model: &mut Model,
    grid: &Grid,
    puzzle: &Puzzle,
    implied: bool,
    budget: &Budget,
) -> Result<(), SolveError> {
    grid.post_variants_until(model, puzzle, implied, || budget.is_spent());
    if puzzle.has_variants() && budget.is_spent() { Err(budget.reason()) } else { Ok(()) }
}

fn post_all_different(model: &mut Model, grid: &Grid) {
    for house in grid.geometry().sets() {
        model.post(AllDifferent::new(grid.house_vars(house)).strength(Strength::Domain));
    }
}

pub(super) fn limits(budget: &Budget) -> Limits {
    let mut limits = budget.nodes.into_iter().fold(Limits::new(), Limits::nodes);
    if let Some(deadline) = budget.deadline {
        limits = limits.timeout(deadline.saturating_duration_since(Instant::now()));
    }
    if let Some(cancel) = &budget.cancel {
        limits = limits.cancel(cancel.clone());
    }
    limits
}

fn add_statistics(totals: &mut Vec<PropagatorStatistics>, solver: &arcwise::Solver) {
    for row in solver.propagator_statistics() {
        let Some(total) = totals.iter_mut().find(|total| total.name == row.name) else {
            totals.push(row.clone());
            continue;
        };
        total.calls += row.calls;
        total.eliminations += row.eliminations;
        total.failures += row.failures;
        total.time += row.time;
    }
}
