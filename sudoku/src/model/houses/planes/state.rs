//! Following singles and locked candidates to their end, in all houses at once.

use arcwise::Conflict;
use wide::bytemuck::{cast, cast_slice};
use wide::u16x8;

use super::layout::{Layout, MOST_DIGITS, Plane, VECTORS};

/// The words that a [`Plane`] is stored in.
const WORDS: usize = 2 * VECTORS;

type ByDigit = [Plane; MOST_DIGITS];

/// The candidates of a grid.
#[derive(Clone)]
pub(super) struct State {
    /// The cells that have no digit placed.
    pub open: Plane,
    /// Where each digit is, or may be.
    pub places: ByDigit,
}

/// Placed digits whose cells still have other candidates.
#[derive(Default)]
pub(super) struct Placed(ByDigit);

impl State {
    /// The stored form of an empty grid.
    pub fn blank(layout: &Layout) -> Vec<u64> {
        cast_slice(&layout.everywhere.0).repeat(1 + layout.size)
    }

    #[inline(always)]
    pub fn load(words: &[u64]) -> Self {
        let mut stored = words.as_chunks::<WORDS>().0.iter();
        let mut next = || stored.next().map_or_else(Plane::default, |&words| Plane(cast(words)));
        Self { open: next(), places: std::array::from_fn(|_| next()) }
    }

    #[inline(always)]
    pub fn store(&self, words: &mut [u64]) {
        let planes = std::iter::once(&self.open).chain(&self.places);
        for (words, plane) in words.as_chunks_mut::<WORDS>().0.iter_mut().zip(planes) {
            *words = cast(plane.0);
        }
    }

    /// The candidates of a cell.
    #[inline(always)]
    pub fn digits(&self, layout: &Layout, cell: usize) -> u64 {
        let [row, column] = layout.spots[cell];
        let has = |places: &Plane| u64::from(places.lane(row.into())) & 1 << column;
        self.places.iter().rfold(0, |digits, places| 2 * digits + has(places)) >> column
    }

    #[inline(always)]
    pub fn strike(&mut self, layout: &Layout, cell: usize, digit: usize) {
        self.places[digit] = self.places[digit] & !layout.sites[cell].own;
    }

    #[inline(always)]
    pub fn place(&mut self, layout: &Layout, cell: usize, digit: usize, placed: &mut Placed) {
        let site = &layout.sites[cell];
        self.places[digit] = self.places[digit] & !site.peers;
        placed.0[digit] = placed.0[digit] | site.own;
    }

    /// Makes every deduction. `sought` is a state in which no lock was left to apply.
    #[inline(never)]
    pub fn settle(
        &mut self,
        layout: &Layout,
        hidden: bool,
        placed: &mut Placed,
        sought: &Self,
    ) -> Result<(), Conflict> {
        let mut sought = sought.places;
        loop {
            let naked = self.close(layout, placed)?;
            if self.open.is_empty() {
                return Ok(());
            }
            if !self.place_singles(layout, naked, hidden, placed)? && !self.apply_locks(layout, &mut sought) {
                return Ok(());
            }
        }
    }

    /// Takes their other candidates from the cells just placed. Returns the open cells that have only one.
    #[inline(always)]
    fn close(&mut self, layout: &Layout, Placed(placed): &mut Placed) -> Result<Plane, Conflict> {
        let taken = placed[..layout.size].iter().fold(Plane::default(), |taken, &cells| taken | cells);
        let (mut once, mut twice) = (Plane::default(), Plane::default());
        for (places, own) in self.places[..layout.size].iter_mut().zip(placed) {
            *places = *places & !(taken & !std::mem::take(own));
            twice = twice | once & *places;
            once = once | *places;
        }
        self.open = self.open & !taken;
        let broken = layout.everywhere & !once | twice & !self.open;
        if broken.is_empty() { Ok(self.open & !twice & layout.rows) } else { Err(Conflict) }
    }

    /// Places the `naked` singles and perhaps the `hidden` ones. Returns whether there were any.
    #[inline(always)]
    fn place_singles(
        &mut self,
        layout: &Layout,
        naked: Plane,
        hidden: bool,
        placed: &mut Placed,
    ) -> Result<bool, Conflict> {
        let sought = if hidden { self.open } else { Plane::default() };
        let (mut singles, mut houses) = (ByDigit::default(), [0; MOST_DIGITS]);
        let (mut digits, mut missing) = (0_u32, Plane::default());
        for (digit, &places) in self.places[..layout.size].iter().enumerate() {
            let is_last = places.map(|places| places & (places - u16x8::splat(1))).empty_lanes();
            missing = missing | places.empty_lanes();
            singles[digit] = places & (naked | is_last & sought);
            houses[digit] = singles[digit].houses();
            digits |= u32::from(houses[digit] != 0) << digit;
        }
        if hidden && !missing.is_empty() {
            return Err(Conflict);
        }
        let any = digits != 0;
        // One loop for all digits, as the end of each would be a mispredicted branch.
        while digits != 0 {
            let digit = digits.trailing_zeros() as usize;
            let house = houses[digit].trailing_zeros() as usize;
            houses[digit] &= houses[digit] - 1;
            digits ^= u32::from(houses[digit] == 0) << digit;
            // A second single of the digit in this house loses it, which is a conflict in the next round.
            let place = singles[digit].lane(house).trailing_zeros() as usize;
            self.place(layout, layout.cells[house][place].into(), digit, placed);
        }
        Ok(any)
    }

    /// Applies the locks of the houses that have changed since they were `sought`. Returns whether any told.
    #[inline(always)]
    fn apply_locks(&mut self, layout: &Layout, sought: &mut ByDigit) -> bool {
        let mut news = ByDigit::default();
        for ((news, sought), &places) in news.iter_mut().zip(sought).zip(&self.places[..layout.size]) {
            // A full lane is in no crossing.
            *news = places | (*sought & !places).empty_lanes() | (places & self.open).empty_lanes();
            *sought = places;
        }
        let mut struck = Plane::default();
        for crossings in &layout.crossings {
            let is_locked = |places: &Plane| {
                (places.0[crossings.vector % VECTORS] & crossings.outside).simd_eq(u16x8::ZERO)
            };
            let digits = news[..layout.size]
                .iter()
                .rfold(u16x8::ZERO, |digits, news| digits + digits - is_locked(news));
            let mut locks =
                digits.to_array().iter().rfold(0, |locks, &digits| locks << 16 | u128::from(digits));
            while locks != 0 {
                let bit = locks.trailing_zeros() as usize;
                locks &= locks - 1;
                let (places, beyond) = (&mut self.places[bit % 16], crossings.beyond[bit / 16]);
                struck = struck | *places & beyond;
                *places = *places & !beyond;
            }
        }
        !struck.is_empty()
    }
}
