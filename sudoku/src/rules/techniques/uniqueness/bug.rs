use std::ops::ControlFlow;

use super::escape::Escape;
use crate::grid::{Cell, DigitSet};
use crate::rules::{Board, Difficulty, Findings, Rating, Technique};

/// The bivalue universal grave. A grid in which every open cell has two candidates, and every
/// digit two places in each house, has no solution or several. So one of the few candidates that
/// keep a grid from that state is true. It finds types 1 to 4.
#[derive(Clone, Copy, Debug)]
pub struct Bug;

const ONE_CELL: Rating = Rating::from_tenths(56);
/// The largest subset of type 3.
const MAX_SUBSET: u32 = 6;

impl Technique for Bug {
    fn name(&self) -> &'static str {
        "bug"
    }

    fn group(&self) -> Option<&'static str> {
        Some("uniqueness")
    }

    fn difficulty(&self) -> Difficulty {
        Difficulty::Rated(ONE_CELL)
    }

    fn assumes_uniqueness(&self) -> bool {
        true
    }

    fn find(&self, board: &Board, found: &mut Findings<'_>) -> ControlFlow<()> {
        let Some(ways) = ways_out(board) else { return ControlFlow::Continue(()) };
        let escape = Escape {
            board,
            ways: &ways,
            mark: &|proof| ways.iter().for_each(|&(cell, _)| proof.cell_holds(cell, board.candidates(cell))),
            describe: &|_| {
                "The grid is close to having two candidates in every open cell, and two places for \
                 every digit that a house lacks. Such a grid has no solution or several"
                    .to_owned()
            },
        };
        let base = ONE_CELL.plus(usize::from(ways.len() > 1));
        escape.by_one_cell_or_digit(found.rated(base))?;
        let shared =
            escape.cells().fold(board.geometry().digits(), |shared, cell| shared & board.candidates(cell));
        escape.by_locked_digit(found, shared - escape.digits())?;
        if ways.len() > 1 && escape.digits().len() > 1 {
            for house in escape.houses() {
                for size in 2..=MAX_SUBSET {
                    escape.by_naked_subset(found, house, size, DigitSet::EMPTY, base)?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}

/// The candidates without which the board is a grave, if they are plain to see: each is alone in
/// some house as a third place of its digit in a cell with three candidates or more.
fn ways_out(board: &Board) -> Option<Vec<(Cell, DigitSet)>> {
    let geometry = board.geometry();
    let is_crowded = |cell: Cell| board.is_open(cell) && !board.candidates(cell).is_pair();
    let mut grave = board.clone();
    for house in 0..geometry.houses().len() {
        let crowded = board.cells(house).iter().copied().filter(|&cell| is_crowded(cell));
        let (once, twice) =
            crowded.clone().fold((DigitSet::EMPTY, DigitSet::EMPTY), |(once, twice), cell| {
                (once | board.candidates(cell), twice | once & board.candidates(cell))
            });
        let surplus = (once - twice) & not_twice(board, house);
        crowded.for_each(|cell| grave.eliminate(cell, surplus));
    }
    let is_grave =
        geometry.cells().iter().all(|&cell| !board.is_open(cell) || grave.candidates(cell).is_pair())
            && (0..geometry.houses().len()).all(|house| not_twice(&grave, house).is_empty());
    let crowded = geometry.cells().iter().copied().filter(|&cell| is_crowded(cell));
    is_grave.then(|| crowded.map(|cell| (cell, board.candidates(cell) - grave.candidates(cell))).collect())
}

/// The digits that `house` lacks, and for which it has other than two places.
fn not_twice(board: &Board, house: usize) -> DigitSet {
    let [mut placed, mut once, mut twice, mut more] = [DigitSet::EMPTY; 4];
    for &cell in board.cells(house) {
        let digits = board.candidates(cell);
        (placed, more, twice, once) =
            (placed | board.placed(cell), more | twice & digits, twice | once & digits, once | digits);
    }
    board.geometry().digits() - placed - (twice - more)
}
