//! Following singles to their end, in the needs alone.

use super::needs::{Candidate, MUTED, Needs, Seat, Seated};
use crate::model::grid::is_last;
use crate::rules::ones;

/// A need that has no candidate left.
pub(super) struct Unmet(pub usize);

/// Hears what a cascade does.
pub(super) trait Listener {
    /// `candidate` was the last of `need`.
    fn placed(&mut self, _candidate: Candidate, _need: usize) {}

    /// `candidate` shares a need with the digit that was placed in the cell `by`.
    fn struck(&mut self, _candidate: Candidate, _by: usize) {}
}

impl Listener for () {}

/// A candidate that was struck out, as the needs that lost it: its cell's first.
pub(super) type Struck = [u32; 4];

/// Where singles are to be sought.
#[derive(Clone, Copy)]
pub(super) enum Start<'a> {
    /// These cells are yet to lose these digits.
    Lost(&'a [(usize, u64)]),
    Anywhere,
}

/// `FURTHER` is whether any cell has [further](Needs::further) seats.
pub(super) struct Cascade<'a, const FURTHER: bool> {
    needs: &'a Needs,
    left: &'a mut [u64],
    /// There is room for every candidate.
    struck: &'a mut [Struck],
    count: usize,
}

/// Places every single that follows from `start`.
/// Returns the number of candidates that it left in `struck`.
#[inline]
pub(super) fn follow(
    needs: &Needs,
    left: &mut [u64],
    struck: &mut [Struck],
    start: Start<'_>,
    listener: &mut impl Listener,
) -> Result<usize, Unmet> {
    if needs.has_further() {
        Cascade::<true>::run(needs, left, struck, start, listener)
    } else {
        Cascade::<false>::run(needs, left, struck, start, listener)
    }
}

impl<'a, const FURTHER: bool> Cascade<'a, FURTHER> {
    #[inline(never)]
    fn run(
        needs: &'a Needs,
        left: &'a mut [u64],
        struck: &'a mut [Struck],
        start: Start<'_>,
        listener: &mut impl Listener,
    ) -> Result<usize, Unmet> {
        let mut this = Self { needs, left, struck, count: 0 };
        match start {
            Start::Lost(news) => {
                for &(cell, lost) in news {
                    ones(lost).for_each(|digit| this.strike(*needs.seated(cell), digit));
                }
            }
            Start::Anywhere => {
                for need in 0..this.left.len() {
                    if is_last(this.left[need]) {
                        this.place(need, listener)?;
                    }
                }
            }
        }
        let mut next = 0;
        while next < this.count {
            match this.find_single(this.struck[next]) {
                Some(need) => this.place(need, listener)?,
                None => next += 1,
            }
        }
        Ok(this.count)
    }

    /// A need of a struck candidate that has one candidate left, or none.
    #[inline(always)]
    fn find_single(&self, struck: Struck) -> Option<usize> {
        let is_single = |&need: &usize| is_last(self.left[need]);
        let single = struck.into_iter().map(|need| need as usize).find(is_single);
        if FURTHER && single.is_none() {
            let (cell, digit) = (struck[0] as usize, self.needs.decode(struck[1] as usize, 0).1);
            return self.needs.further(cell).iter().map(|seat| seat.need(digit)).find(is_single);
        }
        single
    }

    #[inline(always)]
    fn place(&mut self, need: usize, listener: &mut impl Listener) -> Result<(), Unmet> {
        let (needs, last) = (self.needs, self.left[need]);
        if last == 0 {
            return Err(Unmet(need));
        }
        let (&seated, digit) = needs.decode(need, last.trailing_zeros() as usize);
        let cell = seated.cell;
        listener.placed(Candidate { cell, digit }, need);
        self.left[cell] |= MUTED;
        for other in ones(self.left[cell] & !(MUTED | 1 << digit)) {
            listener.struck(Candidate { cell, digit: other }, cell);
            self.strike(seated, other);
        }
        for seat in seated.seats {
            self.clear_house(seat, Candidate { cell, digit }, listener);
        }
        if FURTHER {
            for &seat in needs.further(cell) {
                self.clear_house(seat, Candidate { cell, digit }, listener);
            }
        }
        Ok(())
    }

    /// Strikes the digit of `placed` from the rest of a house.
    #[inline(always)]
    fn clear_house(&mut self, seat: Seat, placed: Candidate, listener: &mut impl Listener) {
        let (house, left) = (self.needs.house(seat), &mut self.left[seat.need(placed.digit)]);
        *left |= MUTED;
        for place in ones(*left & !(MUTED | 1 << seat.place)) {
            listener.struck(Candidate { cell: house[place].cell, ..placed }, placed.cell);
            self.strike(house[place], placed.digit);
        }
    }

    #[inline(always)]
    fn strike(&mut self, Seated { cell, seats }: Seated, digit: usize) {
        let [row, column, third] = seats.map(|seat| seat.need(digit) as u32);
        self.struck[self.count] = [cell as u32, row, column, third];
        self.count += 1;
        self.left[cell] &= !(1 << digit);
        for seat in seats {
            self.left[seat.need(digit)] &= !(1 << seat.place);
        }
        if FURTHER {
            for seat in self.needs.further(cell) {
                self.left[seat.need(digit)] &= !(1 << seat.place);
            }
        }
    }
}
