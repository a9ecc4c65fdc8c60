//! Where locked candidates are sought.

use std::ops::Range;

use super::needs::{Needs, Seat};
use crate::grid::Geometry;
use crate::rules::{Crossing, LockedCandidates, ones};

/// Two houses that cross. A digit with no place `outside` leaves the places `beyond`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lock {
    /// The first house's places that are not in the other.
    pub outside: u64,
    /// Any seat of the other house, and its places that are not in the first.
    pub other: Seat,
    pub beyond: u64,
}

#[derive(Debug, Default)]
pub(super) struct Locks {
    /// Per place of a house, indexed like the needs, the locks that share it.
    by_place: Box<[Vec<Lock>]>,
    /// The needs from the first house that has a lock to the last.
    needs: Range<usize>,
    /// Whether a row or a column has one.
    has_lines: bool,
}

impl Locks {
    pub fn new(geometry: &Geometry, needs: &Needs, techniques: &[LockedCandidates]) -> Self {
        if techniques.is_empty() {
            return Self::default();
        }
        let (houses, mut locks) = (geometry.houses(), vec![Vec::new(); needs.len()]);
        for (index, crossings) in Crossing::all(geometry).iter().enumerate() {
            let house = &houses[index];
            for crossing in crossings.iter().filter(|_| techniques.iter().any(|one| one.starts_from(house))) {
                let cells = houses[crossing.other()].cells().iter().enumerate();
                let beyond = cells.map(|(place, &cell)| u64::from(!house.contains(cell)) << place).sum();
                let shared = crossing.shared().bits();
                let lock = Lock { outside: !shared, other: needs.seat(crossing.other(), 0), beyond };
                ones(shared).for_each(|place| locks[needs.seat(index, 0).need(place)].push(lock));
            }
        }
        let (size, cells) = (needs.size(), needs.cell_count());
        let has_locks = |house: &[Vec<Lock>]| house.iter().any(|locks| !locks.is_empty());
        let first = locks[cells..].chunks(size).position(has_locks).unwrap_or(0);
        let end = locks[cells..].chunks(size).rposition(has_locks).map_or(0, |last| last + 1);
        let has_lines = first < 2 * size || !geometry.is_square();
        Self { by_place: locks.into(), needs: cells + first * size..cells + end * size, has_lines }
    }

    pub fn is_empty(&self) -> bool {
        self.needs.is_empty()
    }

    pub fn needs(&self) -> Range<usize> {
        self.needs.clone()
    }

    pub fn has_lines(&self) -> bool {
        self.has_lines
    }

    /// The locks through a place of the house whose need for the first digit is `first_need`.
    #[inline]
    pub fn through(&self, first_need: usize, place: usize) -> &[Lock] {
        &self.by_place[first_need + place]
    }
}
