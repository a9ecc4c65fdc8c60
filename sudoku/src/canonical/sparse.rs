//! The least form of a puzzle, a row at a time, keeping every arrangement that ties so far.
//!
//! Columns and stacks that have been blank in all those rows are not yet put in order, which keeps the ties few.

use super::{Keys, Rows};

/// The orders of three things. Those of two come first.
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
const FACTORIALS: [usize; 4] = [1, 1, 2, 6];

#[derive(Clone, Copy)]
struct Stack {
    columns: [u8; 3],
    /// So many, at its start, are in no order yet.
    free: u8,
}

#[derive(Clone, Copy)]
struct Arrangement {
    stacks: [Stack; 3],
    /// What each digit is called, or 0, and how many have a name.
    labels: [u8; 10],
    named: u8,
    side: u8,
    /// A bit for each row that is used, and for each that is left in the current band.
    used: u16,
    band: u16,
}

/// The arrangements with the least next row so far.
struct Ties {
    key: u64,
    all: Vec<Arrangement>,
}

pub(super) fn least(sides: &[Rows; 2]) -> Keys {
    let stacks = [0, 3, 6].map(|first| Stack { columns: [first, first + 1, first + 2], free: 3 });
    let start = |side| Arrangement { stacks, labels: [0; 10], named: 0, side, used: 0, band: 0 };
    let (mut last, mut next) = (Vec::with_capacity(64), Ties { key: 0, all: Vec::with_capacity(64) });
    last.extend([start(0), start(1)]);
    std::array::from_fn(|_| {
        next.key = u64::MAX;
        for own in &last {
            let mut rows = if own.band == 0 { 0x1ff & !own.used } else { own.band };
            while rows != 0 {
                let row = rows.trailing_zeros() as usize;
                let used = own.used | 1 << row;
                next.take_row(
                    Arrangement { used, band: 7 << (row / 3 * 3) & !used, ..*own },
                    &sides[usize::from(own.side)][row],
                );
                rows &= rows - 1;
            }
        }
        std::mem::swap(&mut last, &mut next.all);
        next.key
    })
}

impl Ties {
    #[inline]
    fn take_row(&mut self, mut own: Arrangement, row: &[u8; 9]) {
        // Free stacks that are blank again stay free, and come first.
        let (free, mut blank) = (own.stacks.iter().take_while(|stack| stack.free == 3).count(), 0);
        for at in 0..free {
            if own.stacks[at].columns.iter().all(|&column| row[usize::from(column)] == 0) {
                own.stacks.swap(at, blank);
                blank += 1;
            }
        }
        self.take_stack(own, row, blank, free, 0);
    }

    /// Goes on from the stack at `place`, for which any of those before `free` will do. The row so far is `key`.
    fn take_stack(&mut self, own: Arrangement, row: &[u8; 9], place: usize, free: usize, key: u64) {
        if place == 3 {
            if std::mem::replace(&mut self.key, key) > key {
                self.all.clear();
            }
            return self.all.push(own);
        }
        for other in place..free.max(place + 1) {
            let (mut stack, mut blank) = (own.stacks[other], 0);
            for at in 0..usize::from(stack.free) {
                if row[usize::from(stack.columns[at])] == 0 {
                    stack.columns.swap(at, blank);
                    blank += 1;
                }
            }
            let filled = usize::from(stack.free) - blank;
            for order in &ORDERS[..FACTORIALS[filled]] {
                let (mut columns, mut next, mut key) = (stack.columns, own, key);
                (0..filled).for_each(|at| columns[blank + at] = stack.columns[blank + order[at]]);
                for digit in columns.map(|column| usize::from(row[usize::from(column)])) {
                    if digit != 0 && next.labels[digit] == 0 {
                        next.named += 1;
                        next.labels[digit] = next.named;
                    }
                    key = key << 4 | u64::from(next.labels[digit]);
                }
                if key <= self.key >> (12 * (2 - place)) {
                    next.stacks[other] = own.stacks[place];
                    next.stacks[place] = Stack { columns, free: blank as u8 };
                    self.take_stack(next, row, place + 1, free, key);
                }
            }
        }
    }
}
