use std::collections::BTreeMap;

use super::shared::*;

/// Irregular regions take the place of the boxes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Jigsaw(pub(crate) Vec<usize>);

impl Jigsaw {
    /// A label per cell in reading order. Cells with equal labels form a region.
    pub fn new<L: Ord>(labels: impl IntoIterator<Item = L>) -> Self {
        let mut numbers = BTreeMap::new();
        let number = |label| {
            let next = numbers.len();
            *numbers.entry(label).or_insert(next)
        };
        Self(labels.into_iter().map(number).collect())
    }

    fn regions(&self, geometry: &Geometry) -> Vec<Vec<Cell>> {
        let mut regions = vec![Vec::new(); self.0.iter().max().map_or(0, |last| last + 1)];
        self.0.iter().zip(geometry.cells()).for_each(|(&region, &cell)| regions[region].push(cell));
        regions
    }

    /// Whether it has as many regions as the grid has rows, each of that many cells and in one piece.
    pub(crate) fn is_connected(&self, geometry: &Geometry) -> bool {
        let regions = self.regions(geometry);
        regions.into_iter().all(|region| region.len() == geometry.size() && pieces(region).len() == 1)
    }
}

/// The cells, sorted into the groups that hang together by their edges.
pub(crate) fn pieces(mut cells: Vec<Cell>) -> Vec<Vec<Cell>> {
    let mut pieces = Vec::new();
    while let Some(first) = cells.pop() {
        let (mut piece, mut next) = (vec![first], 0);
        while let Some(&cell) = piece.get(next) {
            piece.extend(cells.extract_if(.., |other| other.touches(cell)));
            next += 1;
        }
        pieces.push(piece);
    }
    pieces
}

impl Variant for Jigsaw {
    fn name(&self) -> &'static str {
        "jigsaw"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        let (size, regions) = (geometry.size(), self.regions(geometry));
        require(geometry, !geometry.has_gaps(), "regions need a rectangle")?;
        if self.0.len() != geometry.cells().len() {
            return Err(VariantError::new(format!(
                "{} region labels, expected {}",
                self.0.len(),
                geometry.cells().len()
            )));
        } else if let Some(region) = regions.iter().find(|region| region.len() != size) {
            let (first, found) = (region[0], region.len());
            return Err(VariantError::new(format!(
                "the region of {first} has {found} cells, expected {size}"
            )));
        }
        let mut grid = geometry.lines_only().with_houses(HouseKind::Region, regions)?;
        for house in geometry.sets() {
            match house.kind() {
                HouseKind::Row | HouseKind::Column | HouseKind::Box => {}
                HouseKind::Group => return Err(VariantError::new("disjoint groups need boxes")),
                kind => grid = with_houses(&grid, kind, vec![house.cells().to_vec()])?,
            }
        }
        Ok(grid)
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        self.regions(solution.geometry()).iter().all(|region| all_differ(solution, region))
    }

    fn post(&self, _: &mut Parts<'_>) {}

    fn draw(&self, sketch: &mut Sketch) {
        sketch.note("No digit repeats in a region with a thick border");
    }

    fn save(&self, form: &mut Form<'_>) {
        form.no_more_terms();
        form.no_entry();
    }
}
