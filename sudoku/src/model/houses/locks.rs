//! Where locked candidates are sought.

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
        let Some(first) = locks[cells..].chunks(size).position(has_locks) else { return Self::default() };
        Self { by_place: locks.into(), has_lines: first < 2 * size || !geometry.is_square() }
    }

    pub fn is_empty(&self) -> bool {
        self.by_place.is_empty()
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
