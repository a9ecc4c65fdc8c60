//! A set of cells as a lane for each house, and the sets that a geometry needs.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

use wide::bytemuck::{cast, cast_ref};
use wide::u16x8;

use crate::grid::{Cell, Geometry};
use crate::rules::{Crossing, LockedCandidates};

/// The largest size whose rows, columns and boxes all have a lane.
pub(super) const MOST_DIGITS: usize = 10;
pub(super) const LANES: usize = 8;
pub(super) const VECTORS: usize = 4;
const MOST_HOUSES: usize = LANES * VECTORS;

/// A set of cells: per house, the places that are in it. So each cell is there three times or more.
///
/// The rows come first. Spare lanes repeat the last house.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Plane(pub [u16x8; VECTORS]);

impl Plane {
    #[inline(always)]
    pub fn lane(&self, house: usize) -> u16 {
        cast_ref::<_, [u16; MOST_HOUSES]>(&self.0)[house % MOST_HOUSES]
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(u16x8) -> u16x8) -> Self {
        Self(from_fn(|at| change(self.0[at])))
    }

    /// Every bit in the lanes that have none, and none in the others.
    #[inline(always)]
    pub fn empty_lanes(self) -> Self {
        self.map(|places| places.simd_eq(u16x8::ZERO))
    }

    /// A bit for each lane that has some.
    #[inline(always)]
    pub fn houses(self) -> u32 {
        !self.empty_lanes().0.iter().rfold(0, |empty, lanes| empty << LANES | lanes.to_bitmask())
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.into_iter().fold(u16x8::ZERO, u16x8::bitor).simd_eq(u16x8::ZERO).all()
    }

    /// A bit per cell, in reading order.
    #[inline(always)]
    pub fn cells(&self, size: usize) -> u128 {
        (0..size).rfold(0, |cells, row| cells << (size % 64) | u128::from(self.lane(row)))
    }
}

impl BitAnd for Plane {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl BitOr for Plane {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl Not for Plane {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.map(u16x8::not)
    }
}

/// What placing a digit in a cell touches.
#[derive(Debug)]
pub(super) struct Site {
    pub own: Plane,
    pub peers: Plane,
}

/// One crossing of each house of a vector. A digit with no place `outside` leaves the cells `beyond`.
#[derive(Debug)]
pub(super) struct Crossings {
    pub vector: usize,
    pub outside: u16x8,
    pub beyond: [Plane; LANES],
}

#[derive(Debug)]
pub(super) struct Layout {
    pub size: usize,
    /// Per cell.
    pub sites: Box<[Site]>,
    /// Per cell, its row and column.
    pub spots: Box<[[u8; 2]]>,
    /// Per house and place, the cell.
    pub cells: [[u8; 16]; MOST_HOUSES],
    pub everywhere: Plane,
    /// Every bit in the lanes of the rows.
    pub rows: Plane,
    pub crossings: Box<[Crossings]>,
}

impl Layout {
    /// `None` unless `geometry` is one square that is small enough.
    pub fn new(geometry: &Geometry, techniques: &[LockedCandidates]) -> Option<Self> {
        let (size, houses) = (geometry.size(), geometry.houses());
        if !geometry.is_square()
            || geometry.squares() != [0]
            || size > MOST_DIGITS
            || houses.len() > MOST_HOUSES
        {
            return None;
        }
        let house = |lane: usize| houses[lane.min(houses.len() - 1)].cells();
        let plane = |set: &[Cell]| {
            let places =
                |lane| house(lane).iter().rfold(0, |bits, cell| bits << 1 | u16::from(set.contains(cell)));
            Plane(cast::<[u16; MOST_HOUSES], _>(from_fn(places)))
        };
        let site = |&cell: &Cell| Site { own: plane(&[cell]), peers: plane(geometry.peers(cell)) };
        let all = Crossing::all(geometry);
        let sought = |lane: usize| {
            let is_sought = |house| techniques.iter().any(|technique| technique.starts_from(house));
            if houses.get(lane).is_some_and(is_sought) { &all[lane][..] } else { &[] }
        };
        let crossings = (0..VECTORS).flat_map(|vector| {
            let lanes: [_; LANES] = from_fn(|lane| sought(LANES * vector + lane));
            (0..lanes.iter().map(|own| own.len()).max().unwrap_or(0)).map(move |at| Crossings {
                vector,
                outside: u16x8::new(
                    lanes.map(|own| own.get(at).map_or(!0, |one| !one.shared().bits() as u16)),
                ),
                beyond: lanes.map(|own| plane(own.get(at).map_or(&[], Crossing::beyond))),
            })
        });
        Some(Self {
            size,
            sites: geometry.cells().iter().map(site).collect(),
            spots: (0..size * size).map(|cell| [(cell / size) as u8, (cell % size) as u8]).collect(),
            cells: from_fn(|lane| {
                from_fn(|place| house(lane).get(place).map_or(0, |cell| cell.index() as u8))
            }),
            everywhere: plane(geometry.cells()),
            rows: Plane(cast::<[u16; MOST_HOUSES], _>(from_fn(|lane| if lane < size { !0 } else { 0 }))),
            crossings: crossings.collect(),
        })
    }
}
