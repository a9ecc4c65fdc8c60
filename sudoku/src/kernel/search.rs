//! Depth-first search in every lane at once.
//!
//! A lane takes a puzzle and searches it with a stack of its own. Once no puzzle is waiting, idle
//! lanes take untried branches from busy ones. A puzzle's tree does not depend on who explores it,
//! and the solution kept is the tree's leftmost, so sharing never changes an answer.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use super::Found;
use super::boards::{Board, Boards};
use super::simd::{InstructionSet, LANES, LaneSet};
use super::step::Step;

/// Steps between looks at the stop signal: about a tenth of a millisecond.
const STEPS_PER_POLL: u32 = 256;

/// Is shown each solution, and may end the search.
pub(super) type Visitor<'a> = &'a mut dyn FnMut(&[u8; 81]) -> ControlFlow<()>;

/// The memory that searches reuse.
pub(super) struct Workspace {
    boards: Boards,
    /// Each lane's untried branches, shallowest first.
    untried: [VecDeque<Board>; LANES],
}

impl Workspace {
    pub fn new() -> Self {
        Self {
            boards: Boards::new(),
            untried: Default::default(),
        }
    }
}

/// The search of one batch of puzzles.
pub(super) struct Search<'a, 'v> {
    workspace: &'a mut Workspace,
    found: &'a mut [Found],
    limit: u64,
    visitor: Option<Visitor<'v>>,
    /// How many puzzles have been given a lane.
    started: usize,
    /// The puzzle that each busy lane works on.
    puzzles: [usize; LANES],
    busy: LaneSet,
    /// The lanes whose work lies left of every solution found so far for their puzzle.
    leading: LaneSet,
    /// For each lane, the lanes whose work lies to its right in the same tree.
    right_of: [LaneSet; LANES],
}

impl<'a, 'v> Search<'a, 'v> {
    /// A search that fills `found`, which has a blank entry for each puzzle.
    pub fn new(
        workspace: &'a mut Workspace,
        found: &'a mut [Found],
        limit: u64,
        visitor: Option<Visitor<'v>>,
    ) -> Self {
        Self {
            workspace,
            found,
            limit,
            visitor,
            started: 0,
            puzzles: [0; LANES],
            busy: 0,
            leading: 0,
            right_of: [0; LANES],
        }
    }

    /// Searches the boards that `puzzle` gives for each index.
    pub fn run(
        mut self,
        instructions: InstructionSet,
        puzzle: impl Fn(usize) -> Board,
        stop: &dyn Fn() -> bool,
    ) {
        loop {
            for _ in 0..STEPS_PER_POLL {
                for lane in lanes(!self.busy).take(self.found.len() - self.started) {
                    self.start(lane, &puzzle(self.started));
                }
                if self.busy == 0 || self.step(instructions).is_break() {
                    return;
                }
            }
            if stop() {
                return self.abandon();
            }
        }
    }

    fn start(&mut self, lane: usize, board: &Board) {
        self.workspace.boards.write(lane, board);
        self.workspace.untried[lane].clear();
        self.puzzles[lane] = self.started;
        self.started += 1;
        self.busy |= 1 << lane;
        self.leading |= 1 << lane;
    }

    fn step(&mut self, instructions: InstructionSet) -> ControlFlow<()> {
        let outcome = instructions.run(Step {
            boards: &mut self.workspace.boards,
            busy: self.busy,
        });
        for lane in lanes(outcome.stalled) {
            self.guess(lane, outcome.branch_cells.0[lane].into());
        }
        for lane in lanes(outcome.failed) {
            self.found[self.puzzles[lane]].failures += 1;
            self.backtrack(lane);
        }
        for lane in lanes(outcome.solved) {
            self.record(lane)?;
            if self.is_needed(lane) {
                self.backtrack(lane);
            } else {
                self.busy &= !(1 << lane);
            }
        }
        if self.started == self.found.len() {
            if outcome.solved != 0 {
                self.release_unneeded();
            }
            self.share();
        }
        ControlFlow::Continue(())
    }

    /// Tries the cell's lowest candidate, and saves the board without it.
    fn guess(&mut self, lane: usize, cell: usize) {
        let Workspace { boards, untried } = self.workspace;
        let mut rest = [0; 81];
        boards.read(lane, &mut rest);
        rest[cell] &= rest[cell] - 1;
        *boards.cell_mut(lane, cell) ^= rest[cell];
        untried[lane].push_back(rest);
        self.found[self.puzzles[lane]].guesses += 1;
    }

    fn backtrack(&mut self, lane: usize) {
        let Workspace { boards, untried } = self.workspace;
        match untried[lane].pop_back() {
            Some(board) => boards.write(lane, &board),
            None => self.busy &= !(1 << lane),
        }
    }

    fn record(&mut self, lane: usize) -> ControlFlow<()> {
        let found = &mut self.found[self.puzzles[lane]];
        found.count += u64::from(found.count < self.limit);
        if self.leading & 1 << lane != 0 {
            self.leading &= !(1 << lane | self.right_of[lane]);
            found.solution = self.workspace.boards.digits(lane);
        }
        match &mut self.visitor {
            Some(visit) => visit(&self.workspace.boards.digits(lane)),
            None => ControlFlow::Continue(()),
        }
    }

    /// Whether the lane could still change its puzzle's count or solution.
    fn is_needed(&self, lane: usize) -> bool {
        self.leading & 1 << lane != 0 || self.found[self.puzzles[lane]].count < self.limit
    }

    fn release_unneeded(&mut self) {
        for lane in lanes(self.busy) {
            self.busy &= !(LaneSet::from(!self.is_needed(lane)) << lane);
        }
    }

    /// Gives idle lanes the shallowest untried branch of busy ones.
    fn share(&mut self) {
        for giver in lanes(self.busy) {
            let Some(taker) = lanes(!self.busy).next() else {
                return;
            };
            let Workspace { boards, untried } = self.workspace;
            let Some(board) = untried[giver].pop_front() else {
                continue;
            };
            boards.write(taker, &board);
            untried[taker].clear();
            self.puzzles[taker] = self.puzzles[giver];
            self.busy |= 1 << taker;

            // The branch is the giver's rightmost, so the taker comes directly after the giver.
            let follow = |set: LaneSet| set & !(1 << taker) | (set >> giver & 1) << taker;
            self.right_of = self.right_of.map(follow);
            self.leading = follow(self.leading);
            self.right_of[taker] = self.right_of[giver];
            self.right_of[giver] |= 1 << taker;
        }
    }

    fn abandon(self) {
        for puzzle in lanes(self.busy)
            .map(|lane| self.puzzles[lane])
            .chain(self.started..self.found.len())
        {
            self.found[puzzle].stopped = true;
        }
    }
}

fn lanes(mut set: LaneSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lane)
    })
}
