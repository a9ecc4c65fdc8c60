use super::shared::*;

/// The cells at the same place in their boxes form a house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DisjointGroups;

fn groups(geometry: &Geometry) -> Vec<Vec<Cell>> {
    let boxes = || geometry.houses().iter().filter(|house| house.kind() == HouseKind::Box);
    (0..geometry.size()).map(|place| boxes().map(|house| house.cells()[place]).collect()).collect()
}

impl Variant for DisjointGroups {
    fn name(&self) -> &'static str {
        "disjoint-groups"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        geometry.box_shape().ok_or_else(|| VariantError::new("disjoint groups need boxes"))?;
        with_houses(geometry, HouseKind::Group, groups(geometry))
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        groups(solution.geometry()).iter().all(|group| all_differ(solution, group))
    }

    fn post(&self, _: &mut Parts<'_>) {}
}
