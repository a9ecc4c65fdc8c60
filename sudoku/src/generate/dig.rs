//! Taking clues out of a full grid.

use super::symmetry::Orbit;
use crate::grid::{Cell, Puzzle, Solution};
use crate::solver::{Budget, Count, SolveError, Solver, options};

/// A puzzle in the making, which has one solution between calls.
pub(super) struct Site<'a> {
    template: &'a Puzzle,
    solution: &'a Solution,
    pub(super) puzzle: Puzzle,
    /// Digging leaves at least so many clues.
    pub(super) fewest: usize,
}

impl<'a> Site<'a> {
    /// The template with every cell given.
    pub(super) fn new(template: &'a Puzzle, solution: &'a Solution) -> Self {
        let mut site = Self { template, solution, puzzle: template.clone(), fewest: 0 };
        site.give(template.geometry().cells());
        site
    }

    /// Blanks each orbit in turn if the solver can prove within `nodes` that one solution
    /// remains, and keeps just those orbits in the list.
    pub(super) fn dig(
        &mut self,
        orbits: &mut Vec<&Orbit>,
        solver: &mut Solver,
        nodes: Option<u64>,
        budget: &Budget,
    ) -> Result<(), SolveError> {
        let (mut dug, mut clues) = (Vec::with_capacity(orbits.len()), self.puzzle.values().len());
        for &orbit in orbits.iter() {
            if clues >= self.fewest + orbit.len()
                && self.blank_if(orbit, |puzzle| is_unique_without(puzzle, orbit, solver, nodes, budget))?
            {
                dug.push(orbit);
                clues -= orbit.len();
            }
        }
        *orbits = dug;
        Ok(())
    }

    /// Gives back as few of the `dug` orbits as it takes for `is_fair` to hold.
    pub(super) fn ease(
        &mut self,
        dug: &[&Orbit],
        mut is_fair: impl FnMut(&Puzzle) -> Result<bool, SolveError>,
    ) -> Result<(), SolveError> {
        // Most of the digging does no harm, and bisection finds where that ends.
        let (mut fair, mut unfair) = (0, dug.len());
        while unfair - fair > 1 {
            let middle = fair.midpoint(unfair);
            self.blank_only(dug, middle);
            *if is_fair(&self.puzzle)? { &mut fair } else { &mut unfair } = middle;
        }
        self.blank_only(dug, fair);
        dug[unfair..].iter().try_for_each(|orbit| self.blank_if(orbit, &mut is_fair).map(drop))
    }

    /// Whether every clue that is not the template's is needed.
    pub(super) fn is_minimal(&mut self, solver: &mut Solver, budget: &Budget) -> Result<bool, SolveError> {
        for &cell in self.template.geometry().cells() {
            if self.puzzle.clue(cell) != self.template.clue(cell)
                && self
                    .blank_if(&[cell], |puzzle| is_unique_without(puzzle, &[cell], solver, None, budget))?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn blank_if(
        &mut self,
        cells: &[Cell],
        is_allowed: impl FnOnce(&Puzzle) -> Result<bool, SolveError>,
    ) -> Result<bool, SolveError> {
        self.blank(cells);
        let is_allowed = is_allowed(&self.puzzle)?;
        if !is_allowed {
            self.give(cells);
        }
        Ok(is_allowed)
    }

    pub(super) fn blank_only(&mut self, orbits: &[&Orbit], count: usize) {
        orbits[..count].iter().for_each(|orbit| self.blank(orbit));
        orbits[count..].iter().for_each(|orbit| self.give(orbit));
    }

    fn blank(&mut self, cells: &[Cell]) {
        for &cell in cells {
            self.puzzle.set_clue(cell, None);
            self.puzzle.restrict(cell, self.template.candidates(cell));
        }
    }

    fn give(&mut self, cells: &[Cell]) {
        cells.iter().for_each(|&cell| self.puzzle.set_clue(cell, Some(self.solution.digit(cell))));
    }
}

/// Whether `puzzle`, which had one solution before `cells` were blanked, is shown to have one still.
fn is_unique_without(
    puzzle: &Puzzle,
    cells: &[Cell],
    solver: &mut Solver,
    nodes: Option<u64>,
    budget: &Budget,
) -> Result<bool, SolveError> {
    let is_forced = |&cell: &Cell| options(puzzle, cell).len() == 1;
    Ok(cells.iter().all(is_forced)
        || solver
            .search_within(puzzle, 2, nodes, budget)?
            .is_some_and(|found| found.count == Ok(Count::Exactly(1))))
}
