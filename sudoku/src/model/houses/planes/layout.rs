//! A set of cells as a lane for each house, and the sets that a geometry needs.

use std::array::from_fn;

use crate::grid::{Cell, Geometry};
use crate::rules::{Crossing, LockedCandidates};
use crate::simd::{LANES, LaneSet, Words};

pub(super) const MOST_DIGITS: usize = 9;
/// More places than a house has.
pub(super) const FULL: u16 = i16::MAX as u16;

/// A set of cells: per house, the places that are in it. So each cell is there several times.
///
/// The rows come first. Spare lanes repeat the last house.
pub(super) type Plane = Words;

/// What placing a digit in a cell touches.
pub(super) struct Site {
    pub own: Plane,
    pub peers: Plane,
}

/// A crossing of each of some `houses`. A digit with no place `outside` leaves the cells `beyond`.
pub(super) struct Crossings {
    pub houses: LaneSet,
    pub outside: Words,
    pub beyond: [Plane; LANES],
}

pub(super) struct Layout {
    pub size: usize,
    /// Per cell.
    pub sites: Box<[Site]>,
    /// Per cell, its row and column.
    pub spots: Box<[[u8; 2]]>,
    /// Per house and place, the cell.
    pub cells: [[u8; 16]; LANES],
    pub everywhere: Plane,
    /// Every place in the lanes of the rows.
    pub rows: Words,
    pub crossings: Box<[Crossings]>,
}

impl Layout {
    /// `None` unless `geometry` is one square that is small enough.
    pub fn new(geometry: &Geometry, techniques: &[LockedCandidates]) -> Option<Self> {
        let (size, houses) = (geometry.size(), geometry.houses());
        if !geometry.is_square() || geometry.squares() != [0] || size > MOST_DIGITS || houses.len() > LANES {
            return None;
        }
        let house = |lane: usize| houses[lane.min(houses.len() - 1)].cells();
        let plane = |set: &[Cell]| {
            let set = set.iter().fold(0_u128, |set, cell| set | 1 << cell.index());
            let has = |cell: &Cell| (set >> cell.index()) as u16 & 1;
            Words(from_fn(|lane| house(lane).iter().rfold(0, |places, cell| places << 1 | has(cell))))
        };
        let site = |&cell: &Cell| Site { own: plane(&[cell]), peers: plane(geometry.peers(cell)) };
        let all = Crossing::all(geometry);
        let sought: [&[Crossing]; LANES] = from_fn(|lane| {
            let is_sought = |house| techniques.iter().any(|technique| technique.starts_from(house));
            if houses.get(lane).is_some_and(is_sought) { &all[lane][..] } else { &[] }
        });
        let crossings = (0..sought.iter().map(|own| own.len()).max().unwrap_or(0)).map(|at| {
            let each = sought.map(|own| own.get(at));
            Crossings {
                houses: each.iter().rfold(0, |houses, one| houses << 1 | LaneSet::from(one.is_some())),
                outside: Words(each.map(|one| FULL & !one.map_or(0, |one| one.shared().bits() as u16))),
                beyond: each.map(|one| one.map_or_else(Plane::default, |one| plane(one.beyond()))),
            }
        });
        Some(Self {
            size,
            sites: geometry.cells().iter().map(site).collect(),
            spots: (0..size * size).map(|cell| [(cell / size) as u8, (cell % size) as u8]).collect(),
            cells: from_fn(|lane| {
                from_fn(|place| house(lane).get(place).map_or(0, |cell| cell.index() as u8))
            }),
            everywhere: plane(geometry.cells()),
            rows: Words(from_fn(|lane| if lane < size { FULL } else { 0 })),
            crossings: crossings.collect(),
        })
    }

    /// A bit per cell of `plane`, in reading order.
    #[inline(always)]
    pub fn cell_set(&self, plane: &Plane) -> u128 {
        let pack = |rows: &[u16]| rows.iter().rfold(0, |cells, &row| cells << self.size | u64::from(row));
        let (first, rest) = plane.0[..self.size].split_at(self.size / 2);
        u128::from(pack(rest)) << (first.len() * self.size) | u128::from(pack(first))
    }
}
