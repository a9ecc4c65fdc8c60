//! Depth-first search in every lane at once.
//!
//! A lane takes a puzzle and searches it with a stack of its own. Once no puzzle is waiting, idle
//! lanes take untried branches from busy ones. A puzzle's tree does not depend on who explores it,
//! and the solution kept is the tree's leftmost, so sharing never changes an answer.

use std::ops::ControlFlow;

use super::Found;
use super::lanes::{Lanes, each};
use super::step::Step;
use crate::simd::{InstructionSet, LANES, LaneSet};

/// Steps between looks at the stop signal: about a millisecond at most.
const STEPS_PER_POLL: u32 = 256;

/// Most trees are small, and branches taken in advance are wasted if the limit comes first. So a
/// puzzle spreads to other lanes only once its tree has shown this many leaves.
pub(super) const LEAVES_BEFORE_SHARING: u64 = 8;

/// Is shown each solution, and may end the search.
pub(super) type Visitor<'a> = &'a mut dyn FnMut(&[u8; 81]) -> ControlFlow<()>;

/// The search of one batch of puzzles.
pub(super) struct Search<'a, 'v> {
    lanes: &'a mut Lanes,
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
        lanes: &'a mut Lanes,
        found: &'a mut [Found],
        limit: u64,
        visitor: Option<Visitor<'v>>,
    ) -> Self {
        Self {
            lanes,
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

    /// Searches every puzzle. `candidates(puzzle)(cell)` gives the digits that a cell starts with.
    pub fn run<C: Fn(usize) -> u16>(
        mut self,
        instructions: InstructionSet,
        candidates: impl Fn(usize) -> C,
        stop: &dyn Fn() -> bool,
    ) {
        loop {
            for _ in 0..STEPS_PER_POLL {
                for lane in each(!self.busy).take(self.found.len() - self.started) {
                    self.start(lane, candidates(self.started));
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

    fn start(&mut self, lane: usize, candidates: impl Fn(usize) -> u16) {
        self.lanes.start(lane, candidates);
        self.puzzles[lane] = self.started;
        self.started += 1;
        self.busy |= 1 << lane;
        self.leading |= 1 << lane;
    }

    fn step(&mut self, instructions: InstructionSet) -> ControlFlow<()> {
        let outcome = instructions.run(Step { lanes: self.lanes, busy: self.busy });
        for lane in each(outcome.stalled) {
            self.found[self.puzzles[lane]].guesses += 1 + u64::from(outcome.doubled >> lane & 1);
        }
        for lane in each(outcome.failed) {
            self.found[self.puzzles[lane]].failures += 1;
            self.backtrack(lane);
        }
        for lane in each(outcome.solved) {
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

    fn backtrack(&mut self, lane: usize) {
        self.busy &= !(LaneSet::from(!self.lanes.backtrack(lane)) << lane);
    }

    fn record(&mut self, lane: usize) -> ControlFlow<()> {
        let found = &mut self.found[self.puzzles[lane]];
        found.count += u64::from(found.count < self.limit);
        if self.leading & (1 << lane) != 0 {
            self.leading &= !(1 << lane | self.right_of[lane]);
            found.solution = self.lanes.solution(lane);
        }
        match &mut self.visitor {
            Some(visit) => visit(&self.lanes.solution(lane)),
            None => ControlFlow::Continue(()),
        }
    }

    /// Whether the lane could still change its puzzle's count or solution.
    fn is_needed(&self, lane: usize) -> bool {
        self.leading & (1 << lane) != 0 || self.found[self.puzzles[lane]].count < self.limit
    }

    fn release_unneeded(&mut self) {
        for lane in each(self.busy) {
            self.busy &= !(LaneSet::from(!self.is_needed(lane)) << lane);
        }
    }

    /// Gives idle lanes the shallowest untried branch of busy ones.
    fn share(&mut self) {
        for giver in each(self.busy) {
            let Some(taker) = each(!self.busy).next() else {
                return;
            };
            let found = &self.found[self.puzzles[giver]];
            if found.count + found.failures < LEAVES_BEFORE_SHARING || !self.lanes.hand_over(giver, taker) {
                continue;
            }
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
        for puzzle in each(self.busy).map(|lane| self.puzzles[lane]).chain(self.started..self.found.len()) {
            self.found[puzzle].stopped = true;
        }
    }
}
