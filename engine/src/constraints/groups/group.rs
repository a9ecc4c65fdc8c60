//! Variables that differ, and all that follows from the sets of values that they may take together.

use smallvec::SmallVec;

use super::family::{Family, MAX_VALUES};
use crate::constraints::toolkit::{blame_absent, ones};
use crate::{Conflict, DeadEnd, Domains, Event, IntVar, Setup};

/// Which variables form a group.
#[derive(Clone, Debug)]
pub(crate) struct Members {
    pub vars: SmallVec<[IntVar; 4]>,
    /// No value is lower. Values and their sums count from here.
    pub base: i64,
    /// How many values there are from the base on: up to 64 for one variable, else [`MAX_VALUES`].
    pub span: usize,
    /// Other variables, after the places of the members from which they are known to differ.
    pub watchers: Vec<(u64, Vec<IntVar>)>,
}

/// An outside variable that has a value, and so takes it from the members at some places.
#[derive(Clone, Copy, Default)]
pub(super) struct Theft {
    places: u64,
    value: u64,
}

#[derive(Clone)]
pub(super) struct Group<const WORDS: usize> {
    pub members: Members,
    /// The domains as they were last read, and the sums that they allow, or 0 if that is not known.
    words: [u64; MAX_VALUES],
    totals: u64,
    /// The places of the open variables, and the values of the others with their sum.
    open: u64,
    taken: u64,
    settled: u32,
}

/// What is left of a group's domains, and the values that its open variables must take.
struct Kept {
    words: [u64; MAX_VALUES],
    needed: u64,
}

impl<const WORDS: usize> Group<WORDS> {
    pub fn new(members: Members) -> Self {
        Self { members, words: [0; _], totals: 0, open: 0, taken: 0, settled: 0 }
    }

    pub fn attach(&self, setup: &mut Setup<'_>) {
        self.members.vars.iter().for_each(|&var| setup.watch(var, Event::Domain));
    }

    pub fn len(&self) -> usize {
        self.members.vars.len()
    }

    /// The least and the greatest sum of as many different values.
    pub fn extent(&self) -> (i64, i64) {
        let (len, span) = (self.len() as i64, self.members.span as i64);
        (len * (len - 1) / 2, len * (2 * span - len - 1) / 2)
    }

    /// Reads the domains. False if two variables are fixed to one value, or one has none.
    #[inline]
    pub fn read(&mut self, word: impl Fn(usize, IntVar) -> u64) -> bool {
        let (mut open, mut taken, mut settled, mut news, mut clash) = (0, 0, 0, 0, 0);
        for (place, (&var, known)) in self.members.vars.iter().zip(&mut self.words).enumerate() {
            let word = word(place, var);
            news |= word ^ std::mem::replace(known, word);
            let fixed = u64::from(word & word.wrapping_sub(1) == 0).wrapping_neg();
            open |= !fixed & 1 << place;
            clash |= taken & word & fixed | u64::from(word == 0);
            taken |= word & fixed;
            settled += word.trailing_zeros() & fixed as u32;
        }
        (self.open, self.taken, self.settled) = (open, taken, settled);
        if news != 0 {
            self.totals = 0;
        }
        clash == 0
    }

    /// The sums that the domains allow.
    #[inline]
    pub fn totals(&mut self) -> u64 {
        if self.totals == 0 {
            let mut words = ones(self.open).map(|place| self.words[place] & !self.taken);
            self.totals = match (words.next(), words.next(), self.open.count_ones()) {
                (None, ..) => 1 << self.settled,
                (Some(only), None, _) => only << self.settled,
                (Some(first), Some(second), 2) => {
                    ones(first).fold(0, |all, value| all | (second & !(1 << value)) << value) << self.settled
                }
                _ => self.reached().totals(),
            };
        }
        self.totals
    }

    /// The sets of values that the domains allow.
    #[inline]
    pub fn reached(&self) -> Family<WORDS> {
        ones(self.open).fold(Family::only(self.taken), |sets, place| sets.grown(self.words[place]))
    }

    /// Keeps the values that are part of one of these sums. Returns whether an outside variable lost one.
    #[inline]
    pub fn keep_totals(&mut self, domains: &mut Domains, totals: u64, id: usize) -> Result<bool, Conflict> {
        let (rest, mut places) = (totals >> self.settled, ones(self.open));
        let mut kept = Kept { words: [0; _], needed: 0 };
        match (places.next(), places.next(), places.next()) {
            (None, ..) => return if rest & 1 == 1 { Ok(false) } else { Err(Conflict) },
            (Some(only), None, _) => {
                let Members { vars, base, .. } = &self.members;
                return domains.remove_word(vars[only], *base, self.taken | !rest).map(|_| false);
            }
            (Some(first), Some(second), None) => {
                kept.needed = u64::MAX;
                for value in ones(self.words[first] & !self.taken) {
                    let partners = self.words[second] & !(self.taken | 1 << value) & rest >> value;
                    let fits = u64::from(partners != 0);
                    let sole = if partners & partners.wrapping_sub(1) == 0 { partners } else { 0 };
                    kept.words[first] |= fits << value;
                    kept.words[second] |= partners;
                    kept.needed &= 1 << value | sole | fits.wrapping_sub(1);
                }
            }
            (Some(first), Some(second), Some(third)) if places.next().is_none() => {
                kept.needed = u64::MAX;
                let [firsts, seconds, thirds] =
                    [first, second, third].map(|place| self.words[place] & !self.taken);
                let (mut kept_first, mut kept_second, mut kept_third) = (0, 0, 0);
                for a in ones(firsts) {
                    for b in ones(seconds & !(1 << a)) {
                        let pair = 1 << a | 1 << b;
                        let partners = thirds & !pair & rest >> (a + b);
                        let fits = u64::from(partners != 0);
                        let sole = if partners & partners.wrapping_sub(1) == 0 { partners } else { 0 };
                        (kept_first, kept_second, kept_third) =
                            (kept_first | fits << a, kept_second | fits << b, kept_third | partners);
                        kept.needed &= pair | sole | fits.wrapping_sub(1);
                    }
                }
                (kept.words[first], kept.words[second], kept.words[third]) =
                    (kept_first, kept_second, kept_third);
            }
            _ => return self.keep_sets(domains, &Family::adding_up_to(totals), id),
        }
        self.narrow(domains, &kept, id)
    }

    /// Keeps the values that are part of one of these sets. Returns as [`keep_totals`](Self::keep_totals).
    pub fn keep_sets(
        &mut self,
        domains: &mut Domains,
        sets: &Family<WORDS>,
        id: usize,
    ) -> Result<bool, Conflict> {
        let mut before = SmallVec::<[(usize, Family<WORDS>); MAX_VALUES]>::new();
        let mut after = Family::only(self.taken);
        for place in ones(self.open) {
            before.push((place, after));
            after = after.grown(self.words[place]);
        }
        after = after.and(sets);
        if after.is_empty() {
            return Err(Conflict);
        }
        let mut kept = Kept { words: [0; _], needed: after.common() & !self.taken };
        for (place, before) in before.iter().rev() {
            let (mut on_the_way, mut word) = (Family::EMPTY, 0);
            after.each_shrunk(self.words[*place] & !self.taken, |value, shrunk| {
                let live = shrunk.and(before);
                word |= u64::from(!live.is_empty()) << value;
                on_the_way = on_the_way.or(&live);
            });
            (after, kept.words[*place]) = (on_the_way, word);
        }
        self.narrow(domains, &kept, id)
    }

    /// A needed value also leaves every variable that differs from all the members that can take it.
    #[inline]
    fn narrow(&self, domains: &mut Domains, kept: &Kept, id: usize) -> Result<bool, Conflict> {
        let Members { vars, base, watchers, .. } = &self.members;
        for place in ones(self.open) {
            domains.remove_word(vars[place], *base, !kept.words[place])?;
        }
        let mut has_reached_out = false;
        for value in ones(if watchers.is_empty() { 0 } else { kept.needed }) {
            let places =
                ones(self.open).fold(0, |all, place| all | (kept.words[place] >> value & 1) << place);
            if places & places.wrapping_sub(1) == 0 {
                continue;
            }
            for (class, (_, others)) in
                watchers.iter().enumerate().filter(|(_, (seen, _))| places & !seen == 0)
            {
                for (at, &other) in others.iter().enumerate() {
                    if domains.word(other, *base) >> value & 1 == 1 {
                        domains.note(u64::from_le_bytes([
                            1,
                            id as u8,
                            class as u8,
                            at as u8,
                            value as u8,
                            0,
                            0,
                            0,
                        ]));
                        domains.remove_word(other, *base, 1 << value)?;
                        domains.note(0);
                        has_reached_out = true;
                    }
                }
            }
        }
        Ok(has_reached_out)
    }

    /// Reads the domains of a dead end, less what the outside variable of its note takes, which is blamed.
    pub fn recall(&mut self, dead_end: &mut DeadEnd<'_>, id: usize) -> (bool, Theft) {
        let ([is_outside, group, class, at, value, ..], base) =
            (dead_end.note().to_le_bytes(), self.members.base);
        let mut theft = Theft::default();
        if is_outside == 1 && usize::from(group) == id {
            let (places, others) = &self.members.watchers[usize::from(class)];
            dead_end.blame(others[usize::from(at)].is(base + i64::from(value)));
            theft = Theft { places: *places, value: 1 << value };
        }
        let all = u64::MAX >> (64 - self.members.span);
        (self.read(|place, var| dead_end.word(var, base) & all & !theft.from(place)), theft)
    }

    /// Blames enough to keep the sum off `totals`. If `is_asked`, returns the sums that this leaves.
    pub fn blame_totals(&self, dead_end: &mut DeadEnd<'_>, totals: u64, theft: Theft, is_asked: bool) -> u64 {
        if let [var] = self.members.vars[..] {
            let free = self.free(dead_end, 0, theft);
            blame_absent(dead_end, var, ones(free & totals).map(|value| self.members.base + value as i64));
            return free & !totals;
        }
        let loose = self.blame_sets(dead_end, Family::adding_up_to(totals), theft);
        let reach =
            || loose[..self.len()].iter().fold(Family::<WORDS>::only(0), |sets, &word| sets.grown(word));
        if is_asked { reach().totals() } else { 0 }
    }

    /// Blames enough to keep the values off `sets`, and no missing value that could be spared.
    /// Returns the values that are not blamed.
    pub fn blame_sets(
        &self,
        dead_end: &mut DeadEnd<'_>,
        mut sets: Family<WORDS>,
        theft: Theft,
    ) -> [u64; MAX_VALUES] {
        // Fixed variables come first, and so are loosened last: one atom says all about them.
        let fixed = ((1 << self.len()) - 1) & !self.open;
        let mut before = SmallVec::<[(usize, Family<WORDS>); MAX_VALUES]>::new();
        let mut reached = Family::only(0);
        for place in ones(fixed).chain(ones(self.open)) {
            before.push((place, reached));
            reached = reached.grown(self.words[place]);
        }
        let mut loose = [0; MAX_VALUES];
        for (place, before) in before.iter().rev() {
            let (free, mut blamed, mut leading) = (self.free(dead_end, *place, theft), 0, Family::EMPTY);
            sets.each_shrunk(free, |value, shrunk| {
                if shrunk.and(before).is_empty() {
                    leading = leading.or(&shrunk);
                } else {
                    blamed |= 1 << value;
                }
            });
            (sets, loose[*place]) = (leading, free & !blamed);
            let values = ones(blamed).map(|value| self.members.base + value as i64);
            blame_absent(dead_end, self.members.vars[*place], values);
        }
        loose
    }

    /// The values that a member could take if nothing were blamed.
    #[inline]
    fn free(&self, dead_end: &DeadEnd<'_>, place: usize, theft: Theft) -> u64 {
        let Members { vars, base, span, .. } = &self.members;
        dead_end.unblamed_word(vars[place], *base) & u64::MAX >> (64 - span) & !theft.from(place)
    }
}

impl Theft {
    #[inline]
    fn from(self, place: usize) -> u64 {
        self.value * (self.places >> place & 1)
    }
}
