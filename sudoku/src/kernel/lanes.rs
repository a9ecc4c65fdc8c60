//! The boards of all lanes: the one that each is working on, and those that it has yet to try.

use super::box_board::{BoxBoard, Cells, SLOTS, digits, for_each_cell, slot};
use super::stack::Stack;
use crate::simd::{LANES, LaneSet, Square, Vector, Words};

/// A weight that no band without a contradiction has.
const UNWEIGHED: u16 = u16::MAX;

/// A lane's current board is the last of its stack, or, while the lane is being swept along with
/// others, a column of `packed`. Copying between the two is slow, so it is done only on demand.
pub(super) struct Lanes {
    /// For each slot, the candidates in every lane.
    packed: [Words; SLOTS],
    /// For each band, the weight that the last sweep left in every lane.
    weights: [Words; 3],
    /// The lanes whose column of `packed` is up to date.
    in_packed: LaneSet,
    /// The lanes whose stack is up to date.
    in_stack: LaneSet,
    stacks: [Stack; LANES],
    /// The lanes that have taken the first branch of every guess.
    leftmost: LaneSet,
    pub guesses_singly: bool,
}

impl Lanes {
    pub fn new() -> Self {
        Self {
            packed: [Words::default(); SLOTS],
            weights: Default::default(),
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
        self.stacks[lane].reset();
        for_each_cell!(|cell, slot| self.packed[slot].0[lane] = candidates(cell));
        self.weights[0].0[lane] = UNWEIGHED;
        self.leftmost |= 1 << lane;
        self.in_packed |= 1 << lane;
        self.in_stack &= !(1 << lane);
    }

    /// The digits of the lane's board, which is solved.
    pub fn solution(&self, lane: usize) -> [u8; 81] {
        if self.in_stack & (1 << lane) != 0 {
            let board = self.stacks[lane].current();
            digits(|slot| board.0[slot])
        } else {
            digits(|slot| self.packed[slot].0[lane])
        }
    }

    /// Brings the lane's stack up to date, and returns its current board.
    #[inline(always)]
    pub fn unpack<S: Square>(&mut self, lane: usize) -> Cells<S> {
        // The remainder spares 81 bounds checks.
        let (lane, board) = (lane % LANES, self.stacks[lane].current_mut());
        if self.in_stack & (1 << lane) != 0 {
            return board.boxes();
        }
        // Built in registers, as vector loads would wait for narrow stores.
        let boxes = three!(|row| three!(|column| {
            let [[a, b, c], [d, e, f], [g, h, i]] =
                three!(|band| three!(|stack| self.packed[slot(band, stack, row, column)].0[lane]));
            S::load(&[a, b, c, 0, d, e, f, 0, g, h, i, 0, 0, 0, 0, 0])
        }));
        board.set_boxes(&boxes);
        self.in_stack |= 1 << lane;
        boxes
    }

    /// The board of a lane that is unpacked.
    #[inline(always)]
    pub fn current(&self, lane: usize) -> &BoxBoard {
        self.stacks[lane].current()
    }

    #[inline(always)]
    pub fn current_mut<S: Square>(&mut self, lane: usize) -> &mut BoxBoard {
        self.unpack::<S>(lane);
        self.in_packed &= !(1 << lane);
        self.stacks[lane].current_mut()
    }

    /// Readies `lanes` to be swept together.
    pub fn pack(&mut self, lanes: LaneSet) {
        for lane in each(lanes & !self.in_packed) {
            let board = self.stacks[lane].current();
            for_each_cell!(|_cell, slot| self.packed[slot].0[lane] = board.0[slot]);
            self.weights[0].0[lane] = UNWEIGHED;
        }
        self.in_packed = lanes;
        self.in_stack = 0;
    }

    /// One vector's worth of packed lanes, starting from `first`.
    #[inline(always)]
    pub fn group(&mut self, first: usize) -> Group<'_> {
        Group { packed: &mut self.packed, weights: &mut self.weights, first }
    }

    /// Splits the board that `unpack` gave: the lowest candidate at each slot is tried now, and the rest later.
    #[inline(always)]
    pub fn guess<S: Square>(&mut self, lane: usize, boxes: &Cells<S>, first: usize, second: Option<usize>) {
        let (stack, packed) = (&mut self.stacks[lane], &mut self.packed);
        let digit = stack.split(first);
        packed[first].0[lane] = digit;
        if let Some(second) = second {
            stack.current_mut().set_boxes(boxes);
            stack.current_mut().0[first] = digit;
            packed[second].0[lane] = stack.split(second);
        }
        if self.in_packed & (1 << lane) != 0 {
            self.in_stack &= !(1 << lane);
        } else {
            let board = stack.current_mut();
            board.set_boxes(boxes);
            for slot in [first, second.unwrap_or(first)] {
                board.0[slot] = packed[slot].0[lane];
            }
        }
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
        self.stacks[lane].pop()
    }

    /// Moves the giver's shallowest untried branch, if it has one, to an idle lane.
    pub fn hand_over(&mut self, giver: usize, taker: usize) -> bool {
        let Some(board) = self.stacks[giver].take_first() else { return false };
        self.stacks[taker].reset();
        *self.stacks[taker].current_mut() = board;
        self.leftmost &= !(1 << taker);
        self.in_stack |= 1 << taker;
        self.in_packed &= !(1 << taker);
        true
    }
}

/// As many neighbouring lanes as fit a vector.
pub(super) struct Group<'a> {
    packed: &'a mut [Words; SLOTS],
    weights: &'a mut [Words; 3],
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

    /// Keeps a band's weight for the next sweep, and returns that of the last.
    #[inline(always)]
    pub fn replace_weight<V: Vector>(&mut self, band: usize, weight: V) -> V {
        let words = &mut self.weights[band].0[self.first..];
        let last = V::load(words);
        weight.store(words);
        last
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
