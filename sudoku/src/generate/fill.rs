//! Random solutions of a template.

use super::random::Random;
use crate::grid::{BoxShape, Puzzle, Solution};
use crate::solver::{Budget, SolveError, Solver, options};

/// Beyond this size, a search of a nearly empty grid too often loses its way.
pub(super) const LARGEST_SMALL: usize = 9;
/// The first search may take this many nodes for each cell, and each later one half as many again.
const NODES_PER_CELL: u64 = 4;
const EXCHANGES_PER_CELL: usize = 20;

/// A solution of `template`, unless none was found with a fixed effort.
pub(super) fn fill(
    template: &Puzzle,
    solver: &mut Solver,
    random: &mut Random,
    budget: &Budget,
) -> Result<Option<Solution>, SolveError> {
    let geometry = template.geometry();
    let (size, cells) = (geometry.size(), geometry.cells().len());
    if let Some(shape) = geometry.box_shape().filter(|shape| size > LARGEST_SMALL && shape.size() == size)
        && let Some(solution) = Solution::verify(template, &stirred(shape, random))
    {
        return Ok(Some(solution));
    }
    // The tighter the rules, the fewer random clues they can bear.
    let (mut clues, mut nodes) = (2 * cells / size + 2, NODES_PER_CELL * cells as u64);
    loop {
        let start = sprinkled(template, clues, random);
        let solution = solver.search_within(&start, 1, Some(nodes), budget)?.and_then(|found| found.solution);
        if solution.is_some() || clues == 0 {
            return Ok(solution);
        }
        (clues, nodes) = (clues * 3 / 4, nodes * 3 / 2);
    }
}

/// `template` with up to `clues` further clues, of which no two clash.
fn sprinkled(template: &Puzzle, clues: usize, random: &mut Random) -> Puzzle {
    let (mut puzzle, cells) = (template.clone(), template.geometry().cells());
    for _ in 0..clues {
        let cell = cells[random.below(cells.len())];
        let free = options(&puzzle, cell);
        if let Some(digit) = free.iter().nth(random.below(free.len())) {
            puzzle.set_clue(cell, Some(digit));
        }
    }
    puzzle
}

/// A full grid with boxes of `shape`, made without search: a regular one, stirred by exchanges.
fn stirred(shape: BoxShape, random: &mut Random) -> Vec<u8> {
    let (size, high, wide) = (shape.size(), shape.rows(), shape.columns());
    let mut digits: Vec<u8> = (1..=size as u8).collect();
    random.shuffle(&mut digits);
    let regular = |row: usize, column: usize| digits[(row % high * wide + row / high + column) % size];
    let mut values: Vec<u8> = (0..size * size).map(|index| regular(index / size, index % size)).collect();
    for exchange in 0..EXCHANGES_PER_CELL * size * size {
        let (band, across, along) = if exchange % 2 == 0 { (high, size, 1) } else { (wide, 1, size) };
        let line = random.below(size);
        let other = line - line % band + random.below(band);
        // Two lines of a band trade their digits at one place, which keeps the crossing line and
        // the box whole. Each trade repeats a digit elsewhere, until the cycle closes.
        let mut place = Some(random.below(size));
        while let Some(at) = place {
            let own = |place: usize| line * across + place * along;
            values.swap(own(at), other * across + at * along);
            place = (0..size).find(|&next| next != at && values[own(next)] == values[own(at)]);
        }
    }
    values
}
