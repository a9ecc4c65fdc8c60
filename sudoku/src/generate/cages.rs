//! Killer cages over a full grid.

use super::random::Random;
use crate::grid::{Cell, Puzzle, Solution};
use crate::variants::{Cage, pieces};

/// The sizes that cages aim for, each as often as it is listed.
const SIZES: [usize; 8] = [2, 2, 2, 3, 3, 3, 4, 5];

/// Connected cages that tile the grid and repeat no digit of `solution`.
pub(super) fn tiling(solution: &Solution, random: &mut Random) -> Vec<Vec<Cell>> {
    tiled(Vec::new(), solution.geometry().cells().to_vec(), solution, random)
}

/// The same, with the cages round `cell` made anew.
pub(super) fn recut(
    mut cages: Vec<Vec<Cell>>,
    cell: Cell,
    solution: &Solution,
    random: &mut Random,
) -> Vec<Vec<Cell>> {
    let free = cages
        .extract_if(.., |cage| cage.iter().any(|&own| own == cell || own.touches(cell)))
        .flatten()
        .collect();
    tiled(cages, free, solution, random)
}

fn tiled(
    mut cages: Vec<Vec<Cell>>,
    mut free: Vec<Cell>,
    solution: &Solution,
    random: &mut Random,
) -> Vec<Vec<Cell>> {
    let fits = |cage: &[Cell], cell: Cell| {
        cage.iter().any(|own| own.touches(cell))
            && cage.iter().all(|&own| solution.digit(own) != solution.digit(cell))
    };
    random.shuffle(&mut free);
    while let Some(first) = free.pop() {
        let (mut cage, size) =
            (vec![first], SIZES[random.below(SIZES.len())].min(solution.geometry().size() - 1));
        while cage.len() < size
            && let Some(next) = free.iter().position(|&cell| fits(&cage, cell))
        {
            cage.push(free.remove(next));
        }
        // A cell that is left alone joins its smallest neighbour.
        let hosts = cages.iter_mut().filter(|host| cage.len() == 1 && fits(host, first));
        match hosts.min_by_key(|host| host.len()) {
            Some(host) => host.push(first),
            None => cages.push(cage),
        }
    }
    cages
}

/// The cages with each cell that `is_given` in one of its own, which takes the place of its clue.
pub(super) fn split(cages: Vec<Vec<Cell>>, is_given: impl Fn(Cell) -> bool) -> Vec<Vec<Cell>> {
    let split = |cage: Vec<Cell>| {
        let (given, rest): (Vec<_>, Vec<_>) = cage.into_iter().partition(|&cell| is_given(cell));
        given.into_iter().map(|cell| vec![cell]).chain(pieces(rest))
    };
    cages.into_iter().flat_map(split).collect()
}

/// `template` with these cages, and the totals that `solution` gives them.
pub(super) fn caged(template: &Puzzle, cages: &[Vec<Cell>], solution: &Solution) -> Puzzle {
    cages.iter().fold(template.clone(), |puzzle, cells| {
        let total = cells.iter().map(|&cell| solution.geometry().number(solution.digit(cell)) as u32).sum();
        puzzle.with_variant(Cage::new(cells.clone(), total)).expect("a tiling lists each cell once")
    })
}
