use super::shared::*;
use crate::grid::House;

/// The cells at the same place in their boxes form a house. In a [`Jigsaw`](super::Jigsaw), which must be
/// added first, the places of each region count in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DisjointGroups;

fn tiles(geometry: &Geometry) -> impl Iterator<Item = &House> {
    let kind = if geometry.box_shape().is_some() { HouseKind::Box } else { HouseKind::Region };
    geometry.houses().iter().filter(move |house| house.kind() == kind)
}

fn groups(geometry: &Geometry) -> Vec<Vec<Cell>> {
    (0..geometry.size()).map(|place| tiles(geometry).map(|house| house.cells()[place]).collect()).collect()
}

impl Variant for DisjointGroups {
    fn name(&self) -> &'static str {
        "disjoint-groups"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        if tiles(geometry).count() < geometry.size() {
            return Err(VariantError::new("disjoint groups need boxes, or regions that fill the grid"));
        }
        with_houses(geometry, HouseKind::Group, groups(geometry))
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        groups(solution.geometry()).iter().all(|group| all_differ(solution, group))
    }

    fn post(&self, _: &mut Parts<'_>) {}
}
