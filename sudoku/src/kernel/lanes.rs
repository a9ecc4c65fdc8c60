//! The boards of all lanes: the one that each is working on, and those that it has yet to try.

use std::collections::VecDeque;

use super::box_board::{BoxBoard, Cells, SLOTS, digits, for_each_cell, slot};
use crate::simd::{LANES, LaneSet, Vector, Words};

/// A lane's current board is the last of its stack, or, while the lane is being swept along with
/// others, a column of `packed`. Copying between the two is slow, so it is done only on demand.
pub(super) struct Lanes {
    /// For each slot, the candidates in every lane.
    packed: [Words; SLOTS],
    /// The lanes whose column of `packed` is up to date.
    in_packed: LaneSet,
    /// The lanes whose stack is up to date.
    in_stack: LaneSet,
    /// Untried branches, shallowest first, and then the current board.
    stacks: [VecDeque<BoxBoard>; LANES],
    /// The lanes that have taken the first branch of every guess.
    leftmost: LaneSet,
    pub guesses_singly: bool,
}

impl Lanes {
    pub fn new() -> Self {
        Self {
            packed: [Words::default(); SLOTS],
            in_packed: 0,
            in_stack: 0,
            stacks: Default::default(),
            leftmost: 0,
            guesses_singly: false,
        }
    }

    /// Drops the lane's boards and gives it a new one, from each cell's candidates in reading order.
    #[inline(always)]
    pub fn start(&mut self, lane: usize, candidates: impl Fn(usize) -> u16) {
        self.stacks[lane].truncate(1);
        if self.stacks[lane].is_empty() {
            self.stacks[lane].push_back(BoxBoard::BLANK);
        }
        for_each_cell!(|cell, slot| self.packed[slot].0[lane] = candidates(cell));
        self.leftmost |= 1 << lane;
        self.in_packed |= 1 << lane;
        self.in_stack &= !(1 << lane);
    }

    /// The digits of the lane's board, which is solved.
    pub fn solution(&self, lane: usize) -> [u8; 81] {
        match self.stacks[lane].back().filter(|_| self.in_stack & (1 << lane) != 0) {
            Some(board) => digits(|slot| board.0[slot]),
            None => digits(|slot| self.packed[slot].0[lane]),
        }
    }

    #[inline(always)]
    pub fn current(&mut self, lane: usize) -> &BoxBoard {
        if self.in_stack & (1 << lane) == 0 {
            self.unpack(lane);
        }
        self.stacks[lane].back().expect("the lane is busy")
    }

    #[inline(always)]
    pub fn current_mut(&mut self, lane: usize) -> &mut BoxBoard {
        self.current(lane);
        self.in_packed &= !(1 << lane);
        self.stacks[lane].back_mut().expect("the lane is busy")
    }

    /// Brings the lane's stack up to date.
    pub fn unpack(&mut self, lane: usize) {
        let board = self.stacks[lane].back_mut().expect("the lane is busy");
        for_each_cell!(|_cell, slot| board.0[slot] = self.packed[slot].0[lane]);
        self.in_stack |= 1 << lane;
    }

    /// Readies `lanes` to be swept together.
    pub fn pack(&mut self, lanes: LaneSet) {
        for lane in each(lanes & !self.in_packed) {
            let board = self.stacks[lane].back().expect("the lane is busy");
            for_each_cell!(|_cell, slot| self.packed[slot].0[lane] = board.0[slot]);
        }
        self.in_packed = lanes;
        self.in_stack = 0;
    }

    /// One vector's worth of packed lanes, starting from `first`.
    #[inline(always)]
    pub fn group(&mut self, first: usize) -> Group<'_> {
        Group { packed: &mut self.packed, first }
    }

    /// Splits the current board: the lowest candidate at `slot` is tried now, and the rest later.
    #[inline(always)]
    pub fn guess(&mut self, lane: usize, slot: usize) {
        let board = *self.current(lane);
        let rest = board.0[slot] & (board.0[slot] - 1);
        let lowest = board.0[slot] ^ rest;
        let stack = &mut self.stacks[lane];
        let depth = stack.len();
        stack.push_back(board);
        stack[depth - 1].0[slot] = rest;
        stack[depth].0[slot] = lowest;
        self.packed[slot].0[lane] = lowest;
    }

    #[inline(always)]
    pub fn is_leftmost(&self, lane: usize) -> bool {
        self.leftmost & (1 << lane) != 0
    }

    /// Moves on to the lane's deepest untried branch, if it has one.
    pub fn backtrack(&mut self, lane: usize) -> bool {
        self.in_packed &= !(1 << lane);
        self.in_stack |= 1 << lane;
        self.leftmost &= !(1 << lane);
        self.stacks[lane].pop_back();
        !self.stacks[lane].is_empty()
    }

    /// Moves the giver's shallowest untried branch, if it has one, to an idle lane.
    pub fn hand_over(&mut self, giver: usize, taker: usize) -> bool {
        let spare = self.stacks[giver].len() > 1;
        if spare && let Some(board) = self.stacks[giver].pop_front() {
            self.stacks[taker].clear();
            self.stacks[taker].push_back(board);
            self.leftmost &= !(1 << taker);
            self.in_stack |= 1 << taker;
            self.in_packed &= !(1 << taker);
        }
        spare
    }
}

/// As many neighbouring lanes as fit a vector.
pub(super) struct Group<'a> {
    packed: &'a mut [Words; SLOTS],
    first: usize,
}

impl Group<'_> {
    #[inline(always)]
    pub fn cells<V: Vector>(&self, band: usize, stack: usize) -> Cells<V> {
        three!(|r| three!(|c| V::load(&self.packed[slot(band, stack, r, c)].0[self.first..])))
    }

    #[inline(always)]
    pub fn set_cells<V: Vector>(&mut self, band: usize, stack: usize, cells: &Cells<V>) {
        three!(|r| three!(|c| cells[r][c].store(&mut self.packed[slot(band, stack, r, c)].0[self.first..])));
    }
}

/// The lanes of a set, in rising order.
#[inline(always)]
pub(super) fn each(mut set: LaneSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lane)
    })
}
