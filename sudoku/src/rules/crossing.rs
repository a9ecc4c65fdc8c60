use super::Places;
use crate::grid::{Cell, Geometry, House};

/// Where a house shares two cells or more with another.
#[derive(Clone, Debug)]
pub struct Crossing {
    other: usize,
    shared: Places,
    outside: Box<[Cell]>,
    beyond: Box<[Cell]>,
}

impl Crossing {
    /// The crossings of each house.
    pub(crate) fn all(geometry: &Geometry) -> Vec<Box<[Self]>> {
        let houses = geometry.houses();
        let of = |house: usize| {
            let mut shared = vec![0u64; houses.len()];
            for (place, &cell) in houses[house].cells().iter().enumerate() {
                geometry.houses_of(cell).iter().for_each(|&other| shared[other] |= 1 << place);
            }
            let crosses = |&other: &usize| other != house && shared[other].count_ones() > 1;
            let crossing = |other: usize| Self {
                other,
                shared: Places::from_bits(shared[other]),
                outside: difference(&houses[house], &houses[other]),
                beyond: difference(&houses[other], &houses[house]),
            };
            (0..houses.len()).filter(crosses).map(crossing).collect()
        };
        (0..houses.len()).map(of).collect()
    }

    /// The other house.
    #[inline]
    pub fn other(&self) -> usize {
        self.other
    }

    /// The shared cells, as places of this house.
    #[inline]
    pub fn shared(&self) -> Places {
        self.shared
    }

    /// This house's remaining cells.
    #[inline]
    pub fn outside(&self) -> &[Cell] {
        &self.outside
    }

    /// The other house's remaining cells.
    #[inline]
    pub fn beyond(&self) -> &[Cell] {
        &self.beyond
    }
}

fn difference(house: &House, other: &House) -> Box<[Cell]> {
    house.cells().iter().copied().filter(|&cell| !other.contains(cell)).collect()
}
