//! Finding cells in which two digits could change places.

use std::ops::{ControlFlow, RangeInclusive};

use crate::grid::{Cell, DigitSet};
use crate::rules::Board;

/// Visits each set of cells that all have the same two digits, of which every house holds none or
/// two, such that the digits could alternate. At most two of the cells have further candidates,
/// unless all have the same further one.
pub(super) fn for_each_loop(
    board: &Board,
    lengths: RangeInclusive<usize>,
    visit: &mut dyn FnMut(&[Cell], DigitSet) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let sides = vec![0; board.geometry().houses().len()];
    let mut search =
        Search { board, lengths, pair: DigitSet::EMPTY, cells: Vec::new(), sides, steps_left: 0, visit };
    for start in board.cells_of_size(2) {
        (search.pair, search.steps_left) = (board.candidates(start), MAX_STEPS);
        search.enter(start, 1, 0, DigitSet::EMPTY)?;
    }
    ControlFlow::Continue(())
}

/// Bounds the work from one cell on large grids. A 9×9 grid stays far below it.
const MAX_STEPS: usize = 20_000;
const BOTH_SIDES: u8 = 3;

struct Search<'a> {
    board: &'a Board,
    lengths: RangeInclusive<usize>,
    pair: DigitSet,
    /// The first is the earliest that has only the pair, so that each loop is found once.
    cells: Vec<Cell>,
    /// Per house, a bit for each of the two digits that the cells so far would put there.
    sides: Vec<u8>,
    steps_left: usize,
    visit: &'a mut dyn FnMut(&[Cell], DigitSet) -> ControlFlow<()>,
}

impl Search<'_> {
    /// `escapes` of the cells so far have further candidates, which are `extras`.
    fn enter(&mut self, cell: Cell, side: u8, escapes: usize, extras: DigitSet) -> ControlFlow<()> {
        let own = self.board.candidates(cell) - self.pair;
        let (escapes, extras) = (escapes + usize::from(!own.is_empty()), extras | own);
        let houses = self.board.geometry().houses_of(cell);
        if escapes > 2 && extras.single().is_none()
            || own.is_empty() && self.cells.first().is_some_and(|&first| cell < first)
            || houses.iter().any(|&house| self.sides[house] & side != 0)
            || self.steps_left == 0
        {
            return ControlFlow::Continue(());
        }
        self.steps_left -= 1;
        houses.iter().for_each(|&house| self.sides[house] ^= side);
        self.cells.push(cell);
        let flow = self.complete(escapes, extras);
        self.cells.pop();
        houses.iter().for_each(|&house| self.sides[house] ^= side);
        flow
    }

    /// Tries each partner in the first house that has only one of the cells.
    fn complete(&mut self, escapes: usize, extras: DigitSet) -> ControlFlow<()> {
        let board = self.board;
        let mut houses = self.cells.iter().flat_map(|&cell| board.geometry().houses_of(cell));
        match houses.find(|&&house| self.sides[house] != BOTH_SIDES) {
            None if self.lengths.contains(&self.cells.len()) => (self.visit)(&self.cells, self.pair)?,
            Some(&house) if self.cells.len() < *self.lengths.end() => {
                let side = self.sides[house] ^ BOTH_SIDES;
                for &cell in board.cells(house) {
                    if self.pair.is_subset(board.candidates(cell)) && !self.cells.contains(&cell) {
                        self.enter(cell, side, escapes, extras)?;
                    }
                }
            }
            _ => {}
        }
        ControlFlow::Continue(())
    }
}
