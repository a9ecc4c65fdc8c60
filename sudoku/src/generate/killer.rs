//! Cages that leave a grid one solution.

use super::attempt::SMALL_PROOF;
use super::cages;
use super::dig::Site;
use super::fill::LARGEST_SMALL;
use super::random::Random;
use super::symmetry::Orbit;
use crate::grid::{Cell, Puzzle, Solution};
use crate::solver::{Budget, Count, SolveError, Solver};

/// How often the cages round a doubtful cell are made anew.
const RECUTS: usize = 40;

/// `template` with cages of two cells or more, and whether they are proved to leave it only this solution.
/// In a large grid they seldom do, and it then needs clues.
pub(super) fn without_single_cages(
    template: &Puzzle,
    solution: &Solution,
    solver: &mut Solver,
    random: &mut Random,
    budget: &Budget,
) -> Result<Option<(Puzzle, bool)>, SolveError> {
    let (mut tiling, is_small) =
        (cages::tiling(solution, random), solution.geometry().size() <= LARGEST_SMALL);
    for _ in 0..RECUTS {
        let mut doubtful: Vec<Cell> =
            tiling.iter().filter(|cage| cage.len() == 1).map(|cage| cage[0]).collect();
        if doubtful.is_empty() {
            let puzzle = cages::caged(template, &tiling, solution);
            if !is_small {
                return Ok(Some((puzzle, false)));
            }
            let Some(others) = solver.solutions_within(&puzzle, 2, 2 * SMALL_PROOF, budget)? else {
                return Ok(None);
            };
            let Some(other) = others.iter().find(|other| other.values() != solution.values()) else {
                return Ok(Some((puzzle, true)));
            };
            doubtful.extend(
                solution.geometry().cells().iter().filter(|&&cell| other.digit(cell) != solution.digit(cell)),
            );
        }
        tiling = cages::recut(tiling, doubtful[random.below(doubtful.len())], solution, random);
    }
    Ok(None)
}

/// `template` with cages that leave it only this solution, of which some have one cell, if that can be proved with a fixed effort.
pub(super) fn with_single_cages(
    template: &Puzzle,
    solution: &Solution,
    orbits: &[Orbit],
    nodes: Option<u64>,
    solver: &mut Solver,
    random: &mut Random,
    budget: &Budget,
) -> Result<Option<Puzzle>, SolveError> {
    let tiling = cages::tiling(solution, random);
    let draft = cages::caged(template, &tiling, solution);
    let (mut site, mut dug) = (Site::new(&draft, solution), orbits.iter().collect::<Vec<_>>());
    random.shuffle(&mut dug);
    site.dig(&mut dug, solver, nodes.or(Some(SMALL_PROOF)), budget)?;
    let tiling = cages::split(tiling, |cell| site.puzzle.clue(cell) != template.clue(cell));
    // The pieces of a cage may repeat each other's digits, so the proof is made again.
    let puzzle = cages::caged(template, &tiling, solution);
    let outcome = solver.search_within(&puzzle, 2, Some(2 * SMALL_PROOF), budget)?;
    Ok(outcome.is_some_and(|outcome| outcome.count == Ok(Count::Exactly(1))).then_some(puzzle))
}
