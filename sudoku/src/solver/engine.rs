//! The constraint engine as a back end.

use std::ops::ControlFlow;
use std::time::Instant;

use arcwise::constraints::{AllDifferent, Strength};
use arcwise::{Branch, Inference, Limits, Model, PropagatorStatistics, Search, VariableChoice};

use super::{Backend, Budget, Count, Order, Outcome, SolverBuilder, Statistics, Strategy};
use crate::grid::{Geometry, Puzzle, Solution};
use crate::model::{Grid, MostEffect};

/// How many geometries keep their model, for input that mixes a few sizes.
const KEPT: usize = 4;

pub(super) struct Engine {
    settings: SolverBuilder,
    /// The oldest first.
    kept: Vec<(Grid, arcwise::Solver)>,
    /// The statistics of the models that were dropped.
    dropped: Vec<PropagatorStatistics>,
}

impl Engine {
    pub(super) fn new(settings: &SolverBuilder) -> Self {
        Self { settings: settings.clone(), kept: Vec::new(), dropped: Vec::new() }
    }

    pub(super) fn statistics(&self) -> Vec<PropagatorStatistics> {
        let mut totals = self.dropped.clone();
        self.kept.iter().for_each(|(_, solver)| add_statistics(&mut totals, solver));
        totals
    }

    fn prepare(&mut self, geometry: &Geometry) -> &mut (Grid, arcwise::Solver) {
        let place = self.kept.iter().position(|(grid, _)| grid.geometry() == geometry).unwrap_or_else(|| {
            if self.kept.len() == KEPT {
                add_statistics(&mut self.dropped, &self.kept.remove(0).1);
            }
            self.kept.push(build(&self.settings, geometry));
            self.kept.len() - 1
        });
        &mut self.kept[place]
    }

    /// Searches until `visit`, which is told of each solution and its number, breaks.
    fn run(
        &mut self,
        puzzle: &Puzzle,
        budget: &Budget,
        mut visit: impl FnMut(&Grid, &arcwise::Solution, u64) -> ControlFlow<()>,
    ) -> Outcome {
        let (grid, solver) = self.prepare(puzzle.geometry());
        solver.set_limits(limits(budget));
        solver.assume(grid.givens(puzzle)).expect("the givens are about the grid's variables");
        let (mut solutions, mut seen, mut solution) = (solver.solutions(), 0, None);
        let count = loop {
            match solutions.next() {
                None => break Ok(Count::Exactly(seen)),
                Some(Err(_)) => break Err(budget.reason()),
                Some(Ok(found)) => {
                    seen += 1;
                    solution.get_or_insert_with(|| Solution::new(puzzle, grid.values(&found)));
                    if visit(grid, &found, seen).is_break() {
                        break Ok(Count::AtLeast(seen));
                    }
                }
            }
        };
        let arcwise::Statistics { nodes, failures, guesses, .. } = solver.statistics();
        // The engine does not count the root.
        Outcome { count, solution, statistics: Statistics { nodes: nodes + 1, failures, guesses } }
    }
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

fn build(settings: &SolverBuilder, geometry: &Geometry) -> (Grid, arcwise::Solver) {
    let mut model = Model::new();
    let grid = Grid::new(&mut model, geometry);
    match settings.strategy {
        Strategy::Mac | Strategy::Probing => post_all_different(&mut model, &grid),
        Strategy::MacBinary | Strategy::ForwardChecking | Strategy::Backtrack => {
            grid.pairs().for_each(|pair| model.post(pair))
        }
        _ => grid.post_rules(&mut model, &settings.rules.clone().unwrap_or_default()),
    }
    let search = Search::new().profile(settings.profile).inference(match settings.strategy {
        Strategy::Backtrack => Inference::Backtrack,
        Strategy::ForwardChecking => Inference::ForwardChecking,
        Strategy::Probing => Inference::Probing,
        Strategy::Learning => Inference::Learning,
        _ => Inference::Mac,
    });
    let by = |choice| Branch::on(grid.vars().iter().copied()).variable(choice);
    let search = match (settings.order, settings.strategy) {
        (Order::Auto, Strategy::Learning) => search,
        (Order::Auto, Strategy::Auto | Strategy::Rules) | (Order::MostEffect, _) => {
            search.branch(MostEffect::new(&grid))
        }
        (Order::Auto | Order::SmallestDomain, _) => search.branch(by(VariableChoice::SmallestDomain)),
        (Order::Input, _) => search.branch(by(VariableChoice::InputOrder)),
        (Order::DomWdeg, _) => search.branch(by(VariableChoice::DomWdeg)),
    };
    (grid, arcwise::Solver::new(&model, &search).expect("a grid's model has no mistake"))
}

fn post_all_different(model: &mut Model, grid: &Grid) {
    for house in grid.geometry().houses() {
        model.post(AllDifferent::new(grid.house_vars(house)).strength(Strength::Domain));
    }
}

fn limits(budget: &Budget) -> Limits {
    let mut limits = budget.nodes.into_iter().fold(Limits::new(), Limits::nodes);
    if let Some(deadline) = budget.deadline {
        limits = limits.time(deadline.saturating_duration_since(Instant::now()));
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
