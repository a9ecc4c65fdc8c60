//! The least form of a full grid.
//!
//! Its first row is 1 to 9 in any order of the columns, so a digit is named for the place of its column in
//! that row. The second row then leads from each column to another, which must take the earliest place left.

use super::{Keys, Rows};

const NONE: u8 = u8::MAX;

/// An order of the columns, as far as it is chosen.
#[derive(Clone, Copy)]
struct Order {
    column_at: [u8; 9],
    place_of: [u8; 9],
    /// For each stack, the next place for a column of it; and the first place of the next stack.
    next: [u8; 3],
    unused: u8,
}

impl Order {
    /// The column's place, which is the earliest that it can have if it has none yet.
    #[inline]
    fn place(&mut self, column: u8) -> u8 {
        let (at, stack) = (usize::from(column), usize::from(column / 3));
        if self.place_of[at] == NONE {
            if self.next[stack] == NONE {
                (self.next[stack], self.unused) = (self.unused, self.unused + 3);
            }
            self.place_of[at] = self.next[stack];
            self.column_at[usize::from(self.next[stack])] = column;
            self.next[stack] += 1;
        }
        self.place_of[at]
    }
}

/// A choice of the first two rows.
struct Top<'a> {
    rows: &'a Rows,
    first: usize,
    second: usize,
    /// For each digit, its column in the first row.
    column_of: [u8; 10],
}

pub(super) fn least(sides: &[Rows; 2]) -> Keys {
    let mut best = [u64::MAX; 9];
    best[0] = 0x1_2345_6789;
    for (rows, first) in sides.iter().flat_map(|rows| (0..9).map(move |first| (rows, first))) {
        let mut column_of = [0; 10];
        (0..).zip(rows[first]).for_each(|(column, digit)| column_of[usize::from(digit)] = column);
        for second in [1, 2].map(|step| first / 3 * 3 + (first + step) % 3) {
            let order = Order { column_at: [NONE; 9], place_of: [NONE; 9], next: [NONE; 3], unused: 0 };
            Top { rows, first, second, column_of }.go_on(order, 0, 0, &mut best);
        }
    }
    best
}

impl Top<'_> {
    /// The second row is `key` up to `place`.
    fn go_on(&self, mut order: Order, mut place: usize, mut key: u64, best: &mut Keys) {
        while place < 9 && order.column_at[place] != NONE {
            let digit = self.rows[self.second][usize::from(order.column_at[place])];
            key = key << 4 | u64::from(order.place(self.column_of[usize::from(digit)]) + 1);
            place += 1;
            if key > best[1] >> (4 * (9 - place)) {
                return;
            }
        }
        if place == 9 {
            return self.finish(&order, key, best);
        }
        let wanted = if place.is_multiple_of(3) { NONE } else { place as u8 };
        for stack in (0..3).filter(|&stack| order.next[usize::from(stack)] == wanted) {
            for column in
                (3 * stack..3 * stack + 3).filter(|&column| order.place_of[usize::from(column)] == NONE)
            {
                let mut longer = order;
                longer.place(column);
                self.go_on(longer, place, key, best);
            }
        }
    }

    /// With the columns in order, the other rows need only be sorted.
    fn finish(&self, order: &Order, second: u64, best: &mut Keys) {
        let labels = self.column_of.map(|column| u64::from(order.place_of[usize::from(column)]) + 1);
        let key = |row: usize| {
            let digits = order.column_at.map(|column| self.rows[row][usize::from(column)]);
            digits.iter().fold(0, |key, &digit| key << 4 | labels[usize::from(digit)])
        };
        let band = self.first / 3;
        let third = key(9 * band + 3 - self.first - self.second);
        if [second, third] > [best[1], best[2]] {
            return;
        }
        let [a, b] = [1, 2].map(|step| {
            let mut keys = [0, 1, 2].map(|row| key((band + step) % 3 * 3 + row));
            keys.sort_unstable();
            keys
        });
        let (middle, last) = (a.min(b), a.max(b));
        *best =
            (*best).min([best[0], second, third, middle[0], middle[1], middle[2], last[0], last[1], last[2]]);
    }
}
