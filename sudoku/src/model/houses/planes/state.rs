//! Following singles and locked candidates to their end, in all houses at once.

use std::iter::StepBy;
use std::marker::PhantomData;
use std::ops::Range;

use arcwise::Conflict;
use wide::bytemuck::{cast_slice, cast_slice_mut};

use super::layout::{FULL, Layout, MOST_DIGITS, Plane};
use crate::rules::ones;
use crate::simd::{LANES, LaneSet, Vector, Words};

type ByDigit = [Plane; MOST_DIGITS];

/// The stored form of an empty grid: the open cells, and then the places of each digit.
pub(super) fn blank(layout: &Layout) -> Vec<u64> {
    let plane = |at| if at <= layout.size { layout.everywhere } else { Plane::default() };
    (0..=MOST_DIGITS).flat_map(|at| cast_slice(&plane(at).0).to_vec()).collect()
}

/// The candidates of a grid. Its methods keep to what a [`Job`](crate::simd::Job) may do.
pub(super) struct State<'a, V> {
    layout: &'a Layout,
    /// The cells that have no digit placed.
    open: Plane,
    /// Where each digit is, or may be. Those beyond the size are nowhere.
    places: ByDigit,
    /// Placed digits whose cells still have other candidates.
    placed: ByDigit,
    /// The places when no lock was left to apply.
    sought: ByDigit,
    vector: PhantomData<V>,
}

impl<'a, V: Vector> State<'a, V> {
    /// The lanes of one vector.
    const ALL: LaneSet = LaneSet::MAX >> (LANES - V::WIDTH);

    /// The first lane of each vector of a plane.
    #[inline(always)]
    fn parts() -> StepBy<Range<usize>> {
        (0..LANES).step_by(V::WIDTH)
    }

    #[inline(always)]
    fn read(plane: &Plane, part: usize) -> V {
        V::load(&plane.0[part..])
    }

    #[inline(always)]
    fn remove(plane: &mut Plane, cells: &Plane) {
        for part in Self::parts() {
            Self::read(plane, part).without(Self::read(cells, part)).store(&mut plane.0[part..]);
        }
    }

    /// The lanes that are not 0.
    #[inline(always)]
    fn lanes(words: V) -> LaneSet {
        words.equal_lanes(V::splat(0)) ^ Self::ALL
    }

    /// `bits` with a new lowest bit, which is set in the lanes of `words` that are not 0.
    #[inline(always)]
    fn append(bits: V, words: V) -> V {
        bits.plus(bits).plus(words.min(V::splat(1)))
    }

    #[inline(always)]
    fn stored(words: &[u64]) -> &[[u16; LANES]; 1 + MOST_DIGITS] {
        cast_slice(words).as_chunks().0.first_chunk().expect("it began as a blank")
    }

    #[inline(always)]
    pub fn load(layout: &'a Layout, words: &[u64]) -> Self {
        let [open, places @ ..] = Self::stored(words);
        let places = places.map(Words);
        Self {
            layout,
            open: Words(*open),
            places,
            placed: ByDigit::default(),
            sought: places,
            vector: PhantomData,
        }
    }

    /// Overwrites what was loaded. Returns the cells that have lost candidates since.
    #[inline(always)]
    pub fn store(&self, words: &mut [u64]) -> u128 {
        let [open, places @ ..]: &mut [[u16; LANES]; 1 + MOST_DIGITS] =
            cast_slice_mut(words).as_chunks_mut().0.first_chunk_mut().expect("it began as a blank");
        let mut changed = Plane::default();
        *open = self.open.0;
        for part in Self::parts() {
            let mut lost = V::splat(0);
            for (stored, now) in places.iter_mut().zip(&self.places) {
                lost = lost | V::load(&stored[part..]).without(Self::read(now, part));
                Self::read(now, part).store(&mut stored[part..]);
            }
            lost.store(&mut changed.0[part..]);
        }
        self.layout.cell_set(&changed)
    }

    /// Per column and row, the candidates.
    #[inline(always)]
    pub fn candidates(&self) -> [Words; MOST_DIGITS] {
        let mut columns = [Words::default(); MOST_DIGITS];
        for part in (0..MOST_DIGITS).step_by(V::WIDTH) {
            for (column, rows) in columns.iter_mut().enumerate() {
                let mut digits = V::splat(0);
                for places in self.places.iter().rev() {
                    digits = Self::append(digits, Self::read(places, part) & V::splat(1 << column));
                }
                digits.store(&mut rows.0[part..]);
            }
        }
        columns
    }

    /// Leaves a cell no candidates but `digits`.
    #[inline(always)]
    pub fn narrow(&mut self, cell: usize, digits: u64) {
        let (own, nothing) = (&self.layout.sites[cell].own, &const { Words([0; LANES]) });
        for (digit, places) in self.places.iter_mut().enumerate() {
            Self::remove(places, std::hint::select_unpredictable(digits >> digit & 1 == 0, own, nothing));
        }
    }

    #[inline(always)]
    pub fn place(&mut self, cell: usize, digit: usize) {
        let (site, placed) = (&self.layout.sites[cell], &mut self.placed[digit]);
        Self::remove(&mut self.places[digit], &site.peers);
        for part in Self::parts() {
            (Self::read(placed, part) | Self::read(&site.own, part)).store(&mut placed.0[part..]);
        }
    }

    /// Makes every deduction, by `hidden` singles too if so asked.
    #[inline(always)]
    pub fn settle(&mut self, hidden: bool) -> Result<(), Conflict> {
        while let Some(naked) = self.close()? {
            if !self.place_singles(&naked, hidden)? && !self.apply_locks() {
                break;
            }
        }
        Ok(())
    }

    /// Takes their other candidates from the cells just placed.
    /// Returns the open cells that have only one, or `None` if no cell is open.
    #[inline(always)]
    fn close(&mut self) -> Result<Option<Plane>, Conflict> {
        let zero = V::splat(0);
        let (mut naked, mut broken, mut any_open) = (Plane::default(), zero, zero);
        for part in Self::parts() {
            let (mut taken, mut once, mut twice) = (zero, zero, zero);
            for placed in &self.placed {
                taken = taken | Self::read(placed, part);
            }
            for (places, placed) in self.places.iter_mut().zip(&mut self.placed) {
                let left = Self::read(places, part).without(taken.without(Self::read(placed, part)));
                left.store(&mut places.0[part..]);
                zero.store(&mut placed.0[part..]);
                twice = twice | once & left;
                once = once | left;
            }
            let open = Self::read(&self.open, part).without(taken);
            open.store(&mut self.open.0[part..]);
            open.without(twice).store(&mut naked.0[part..]);
            broken = broken | Self::read(&self.layout.everywhere, part).without(once) | twice.without(open);
            any_open = any_open | open;
        }
        if Self::lanes(broken) == 0 {
            Ok((Self::lanes(any_open) != 0).then_some(naked))
        } else {
            Err(Conflict)
        }
    }

    /// Places the `naked` singles and perhaps the `hidden` ones. Returns whether there were any.
    #[inline(always)]
    fn place_singles(&mut self, naked: &Plane, hidden: bool) -> Result<bool, Conflict> {
        let (one, wanted) = (V::splat(1), V::splat(if hidden { FULL } else { 0 }));
        // Per digit its singles, and per house the digits that have any.
        let (mut singles, mut digits) = (ByDigit::default(), Words::default());
        let (mut houses, mut least): (LaneSet, _) = (0, one);
        for part in Self::parts() {
            // A naked single is placed from its row alone, though it may be hidden in three houses too.
            let open = Self::read(&self.open, part).without(Self::read(naked, part)) & wanted;
            let naked = Self::read(naked, part) & Self::read(&self.layout.rows, part);
            let mut found = V::splat(0);
            for digit in (0..MOST_DIGITS).rev() {
                let places = Self::read(&self.places[digit], part);
                let own = places & naked | places.if_single() & open;
                own.store(&mut singles[digit].0[part..]);
                found = Self::append(found, own);
                if digit < self.layout.size {
                    least = least.min(places);
                }
            }
            found.store(&mut digits.0[part..]);
            houses |= Self::lanes(found) << part;
        }
        if hidden && Self::lanes(least) != Self::ALL {
            return Err(Conflict);
        }
        let any = houses != 0;
        // One loop for all houses, as the end of each would be a mispredicted branch.
        while houses != 0 {
            let house = houses.trailing_zeros() as usize;
            let (digit, rest) = (digits.0[house].trailing_zeros() as usize, digits.0[house].wrapping_sub(1));
            digits.0[house] &= rest;
            houses ^= LaneSet::from(digits.0[house] == 0) << house;
            // A second single of the digit in this house loses it, which is a conflict in the next round.
            let place = singles[digit].0[house].trailing_zeros() as usize;
            self.place(self.layout.cells[house][place % 16].into(), digit);
        }
        Ok(any)
    }

    /// Applies the locks of the houses that have changed. Returns whether any removed a candidate.
    #[inline(always)]
    fn apply_locks(&mut self) -> bool {
        let (zero, one, full) = (V::splat(0), V::splat(1), V::splat(FULL));
        let Some(first) = self.layout.crossings.first() else { return false };
        let (before, mut struck) = (self.places, zero);
        for part in Self::parts() {
            if first.houses >> part & Self::ALL == 0 {
                continue;
            }
            let mut news = [zero; MOST_DIGITS];
            for ((news, places), sought) in news.iter_mut().zip(&before).zip(&self.sought) {
                let places = Self::read(places, part);
                let reason =
                    Self::read(sought, part).without(places).min(places & Self::read(&self.open, part));
                // A house that has lost no place, or has the digit, passes for one that is in no crossing.
                *news = places | one.exceeds(reason) & full;
            }
            for crossings in &self.layout.crossings {
                let (outside, mut free, mut digits) =
                    (Self::read(&crossings.outside, part), zero, Words::default());
                for &places in news.iter().rev() {
                    free = Self::append(free, places & outside);
                }
                let locked = V::splat((1 << MOST_DIGITS) - 1).without(free);
                locked.store(&mut digits.0);
                for lane in ones(Self::lanes(locked).into()) {
                    let beyond = &crossings.beyond[(part + lane) % LANES];
                    for digit in ones(digits.0[lane % LANES].into()) {
                        for part in Self::parts() {
                            struck =
                                struck | Self::read(&self.places[digit], part) & Self::read(beyond, part);
                        }
                        Self::remove(&mut self.places[digit], beyond);
                    }
                }
            }
        }
        self.sought = before;
        Self::lanes(struck) != 0
    }
}
