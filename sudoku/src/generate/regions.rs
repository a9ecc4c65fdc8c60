//! Jigsaw regions. Most sets of regions have no solution, so these grow out of the boxes of a full
//! grid by trading cells with equal digits, which keeps that grid a solution.

use super::fill::{LARGEST_SMALL, fill};
use super::random::Random;
use crate::grid::{Cell, Geometry, Puzzle, Solution};
use crate::solver::{Budget, SolveError, Solver};
use crate::variants::{Jigsaw, pieces};

/// One grid allows only some trades, so a small one is filled anew between rounds.
const MAX_ROUNDS: usize = 24;
const TRIES_PER_CELL: usize = 30;

/// The number of each cell's box, or of its row where there are none.
pub(super) fn boxes(geometry: &Geometry) -> Vec<usize> {
    let shape = geometry.box_shape();
    geometry.cells().iter().map(|&cell| shape.map_or(cell.row(), |shape| shape.box_of(cell))).collect()
}

/// `template` with irregular regions, and a solution of that.
pub(super) fn jigsaw(
    template: &Puzzle,
    mut solution: Solution,
    solver: &mut Solver,
    random: &mut Random,
    budget: &Budget,
) -> Result<Option<(Puzzle, Solution)>, SolveError> {
    let geometry = template.geometry();
    let (start, mut labels) = (boxes(geometry), boxes(geometry));
    let cut = |labels: &[usize]| template.clone().with_variant(Jigsaw::new(labels)).ok();
    for _ in 0..MAX_ROUNDS {
        (0..TRIES_PER_CELL * labels.len()).for_each(|_| trade(&mut labels, &solution, random));
        if budget.is_spent() {
            return Err(budget.reason());
        } else if 2 * moved_borders(&labels, &start, geometry.columns()) >= labels.len() {
            break;
        } else if let Some(puzzle) = cut(&labels).filter(|_| geometry.size() <= LARGEST_SMALL) {
            solution = fill(&puzzle, solver, random, budget)?.unwrap_or(solution);
        }
    }
    let puzzle =
        cut(&labels).filter(|_| moved_borders(&labels, &start, geometry.columns()) >= geometry.size());
    Ok(puzzle
        .and_then(|puzzle| Solution::verify(&puzzle, solution.values()).map(|solution| (puzzle, solution))))
}

/// The edges between cells that are a border under just one of two labellings.
fn moved_borders(now: &[usize], before: &[usize], width: usize) -> usize {
    let across = (1..now.len()).filter(|at| !at.is_multiple_of(width)).map(|at| (at - 1, at));
    let edges = across.chain((width..now.len()).map(|at| (at - width, at)));
    edges.filter(|&(a, b)| (now[a] == now[b]) != (before[a] == before[b])).count()
}

/// Moves a random cell to a neighbour's region in return for its digit there, if both stay in one piece.
fn trade(labels: &mut [usize], solution: &Solution, random: &mut Random) {
    let geometry = solution.geometry();
    let cell = geometry.cells()[random.below(labels.len())];
    let (down, across) = [(0, 1), (2, 1), (1, 0), (1, 2)][random.below(4)];
    let Some(neighbour) =
        geometry.cell((cell.row() + down).wrapping_sub(1), (cell.column() + across).wrapping_sub(1))
    else {
        return;
    };
    let (own, other) = (labels[cell.index()], labels[neighbour.index()]);
    let region = |labels: &[usize], label| -> Vec<Cell> {
        geometry.cells().iter().copied().filter(|cell| labels[cell.index()] == label).collect()
    };
    if own != other
        && let Some(twin) =
            region(labels, other).into_iter().find(|&twin| solution.digit(twin) == solution.digit(cell))
    {
        labels.swap(cell.index(), twin.index());
        if [own, other].iter().any(|&label| pieces(region(labels, label)).len() > 1) {
            labels.swap(cell.index(), twin.index());
        }
    }
}
