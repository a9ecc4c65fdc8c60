//! The boards of one lane.

use super::box_board::BoxBoard;

/// Untried branches, shallowest first, and then the current board. Popped boards keep their room.
#[derive(Default)]
pub(super) struct Stack {
    boards: Vec<BoxBoard>,
    /// The boards before this one were handed over.
    first: usize,
    end: usize,
}

impl Stack {
    /// Leaves one board, whose contents are stale.
    #[inline(always)]
    pub fn reset(&mut self) {
        (self.first, self.end) = (0, 0);
        self.push();
    }

    /// Takes the lowest candidate at `slot` from the current board, which becomes an untried branch, and
    /// returns it. The new current board is stale.
    #[inline(always)]
    pub fn split(&mut self, slot: usize) -> u16 {
        let cell = &mut self.current_mut().0[slot];
        let lowest = *cell & cell.wrapping_neg();
        *cell ^= lowest;
        self.push();
        lowest
    }

    #[inline(always)]
    fn push(&mut self) {
        if self.end == self.boards.len() {
            self.grow();
        }
        self.end += 1;
    }

    #[cold]
    fn grow(&mut self) {
        self.boards.push(BoxBoard::BLANK);
    }

    /// Drops the current board. Returns whether another is left.
    #[inline(always)]
    pub fn pop(&mut self) -> bool {
        self.end -= 1;
        self.end > self.first
    }

    #[inline(always)]
    pub fn current(&self) -> &BoxBoard {
        &self.boards[self.end - 1]
    }

    #[inline(always)]
    pub fn current_mut(&mut self) -> &mut BoxBoard {
        &mut self.boards[self.end - 1]
    }

    /// Removes the shallowest untried branch.
    pub fn take_first(&mut self) -> Option<BoxBoard> {
        (self.end - self.first > 1).then(|| {
            self.first += 1;
            self.boards[self.first - 1]
        })
    }
}
