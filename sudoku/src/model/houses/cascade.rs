//! Following singles and locked candidates to their end, in the needs alone.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::locks::Locks;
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

    /// `candidate` shares a house with all that is left of `need`.
    fn locked_out(&mut self, _candidate: Candidate, _need: usize) {}
}

impl Listener for () {}

/// A candidate that was struck out, as the needs that lost it: its cell's first.
pub(super) type Struck = [u32; 4];

/// `FURTHER` is whether any cell has [further](Needs::further) seats.
struct Cascade<'a, const FURTHER: bool> {
    needs: &'a Needs,
    locks: &'a Locks,
    left: &'a mut [u64],
    /// There is room for every candidate.
    struck: &'a mut [Struck],
    count: usize,
}

/// Makes every deduction that follows from `news`: cells, and the digits that they are yet to lose.
/// Returns the number of candidates that it left in `struck`.
#[inline]
pub(super) fn follow(
    (needs, locks): (&Needs, &Locks),
    left: &mut [u64],
    struck: &mut [Struck],
    news: &[(usize, u64)],
    listener: &mut impl Listener,
) -> Result<usize, Unmet> {
    let run = if needs.has_further() { Cascade::<true>::run } else { Cascade::<false>::run };
    run(needs, locks, left, struck, news, listener)
}

impl<'a, const FURTHER: bool> Cascade<'a, FURTHER> {
    #[inline(never)]
    fn run(
        needs: &'a Needs,
        locks: &'a Locks,
        left: &'a mut [u64],
        struck: &'a mut [Struck],
        news: &[(usize, u64)],
        listener: &mut impl Listener,
    ) -> Result<usize, Unmet> {
        let mut this = Self { needs, locks, left, struck, count: 0 };
        for &(cell, lost) in news {
            ones(lost).for_each(|digit| this.strike(*needs.seated(cell), digit));
        }
        // How many of the struck candidates have been searched for singles, and for locks.
        let (mut for_singles, mut for_locks) = (0, 0);
        loop {
            while for_singles < this.count {
                match this.find_single(this.struck[for_singles]) {
                    Some(need) => this.place(need, listener)?,
                    None => for_singles += 1,
                }
            }
            if !locks.is_empty() {
                this.seek_locks(std::mem::replace(&mut for_locks, for_singles), listener);
            }
            if for_singles == this.count {
                return Ok(this.count);
            }
        }
    }

    /// A need of a struck candidate that has one candidate left, or none.
    #[inline(always)]
    fn find_single(&self, struck: Struck) -> Option<usize> {
        let is_single = |&need: &usize| is_last(self.left[need]);
        let found = struck.into_iter().map(|need| need as usize).find(is_single);
        if FURTHER && found.is_none() {
            return self.further_needs(struck).find(is_single);
        }
        found
    }

    #[inline(always)]
    fn further_needs(&self, [cell, row, ..]: Struck) -> impl Iterator<Item = usize> + use<'a, FURTHER> {
        let digit = self.needs.digit(row as usize);
        self.needs.further(cell as usize).iter().map(move |seat| seat.need(digit))
    }

    /// Tries the houses of the struck candidates from the `first` on.
    #[inline(never)]
    fn seek_locks(&mut self, first: usize, listener: &mut impl Listener) {
        let struck = first..self.count;
        for seat in if self.locks.has_lines() { 1 } else { 3 }..4 {
            self.lock_each(struck.clone(), seat, listener);
        }
        if FURTHER {
            for at in struck {
                self.further_needs(self.struck[at]).for_each(|need| self.lock(need, listener));
            }
        }
    }

    /// Most needs are met already, and sifting those out first saves a hard branch on each.
    #[inline(always)]
    fn lock_each(&mut self, range: Range<usize>, seat: usize, listener: &mut impl Listener) {
        let need = |this: &Self, at: usize| this.struck[at][seat] as usize;
        for first in range.clone().step_by(64) {
            let is_open = |at| u64::from(self.left[need(self, at)] & MUTED == 0);
            let open = (first..range.end.min(first + 64)).rfold(0, |open, at| open << 1 | is_open(at));
            ones(open).for_each(|bit| self.lock(need(self, first + bit), listener));
        }
    }

    /// If a house's need lies in another house, strikes its digit from the rest of that one.
    #[inline(always)]
    fn lock(&mut self, need: usize, listener: &mut impl Listener) {
        let left = self.left[need];
        // One that has just been emptied is left to the search for singles.
        if left & MUTED != 0 || left == 0 {
            return;
        }
        let digit = self.needs.digit(need);
        for lock in self.locks.through(need - digit, left.trailing_zeros() as usize) {
            let beyond = self.left[lock.other.need(digit)] & lock.beyond;
            for place in ones(select_unpredictable(left & lock.outside == 0, beyond, 0)) {
                let seated = self.needs.house(lock.other)[place];
                listener.locked_out(Candidate { cell: seated.cell, digit }, need);
                self.strike(seated, digit);
            }
        }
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
