use super::Places;
use crate::grid::{Cell, Geometry};

/// Where a house shares two cells or more with another.
#[derive(Clone, Debug)]
pub struct Crossing {
    other: usize,
    shared: Places,
    beyond: Box<[Cell]>,
}

impl Crossing {
    /// The crossings of each house.
    pub(super) fn all(geometry: &Geometry) -> Vec<Box<[Self]>> {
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
                beyond: houses[other]
                    .cells()
                    .iter()
                    .copied()
                    .filter(|&cell| !houses[house].contains(cell))
                    .collect(),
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

    /// The other house's remaining cells.
    #[inline]
    pub fn beyond(&self) -> &[Cell] {
        &self.beyond
    }
}
