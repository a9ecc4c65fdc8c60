use super::shared::*;
use crate::grid::House;

/// The cells at the same place in their boxes form a house. In a [`Jigsaw`](super::Jigsaw), which must be
/// added first, the places of each region count in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DisjointGroups;

fn tiles(geometry: &Geometry) -> impl Iterator<Item = &House> {
    let kind = if geometry.box_shape().is_some() { HouseKind::Box } else { HouseKind::Region };
    geometry.sets().filter(move |house| house.kind() == kind)
}

fn groups(geometry: &Geometry) -> Vec<Vec<Cell>> {
    let places = tiles(geometry).map(|tile| tile.cells().len()).min().unwrap_or(0);
    (0..places).map(|place| tiles(geometry).map(|tile| tile.cells()[place]).collect()).collect()
}

/// The term goes by the boxes that the grid would have, even where it has none.
fn read(term: &mut Term<'_>, mut puzzle: Puzzle) -> Added {
    let geometry = puzzle.geometry().clone();
    let Some(shape) = term.boxes(geometry.rows().max(geometry.columns())) else { return Ok(puzzle) };
    if geometry.box_shape() == Some(shape) {
        return puzzle.with_variant(DisjointGroups);
    }
    let place = |cell: &Cell| cell.row() % shape.rows() * shape.columns() + cell.column() % shape.columns();
    let groups = (0..shape.size())
        .map(|own| geometry.cells().iter().copied().filter(|cell| place(cell) == own).collect());
    puzzle.geometry = with_houses(&geometry, HouseKind::Group, groups.collect())?;
    Ok(puzzle)
}

impl Variant for DisjointGroups {
    fn name(&self) -> &'static str {
        "disjoint-groups"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        if groups(geometry).concat().len() < geometry.cells().len() {
            return Err(VariantError::new("disjoint groups need boxes, or regions that fill the grid"));
        }
        let (found, digits) = (tiles(geometry).count(), geometry.size());
        if found > digits {
            return Err(VariantError::new(format!(
                "disjoint groups need a digit for each box, but there are {found} boxes and {digits} digits"
            )));
        }
        with_houses(geometry, HouseKind::Group, groups(geometry))
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        groups(solution.geometry()).iter().all(|group| all_differ(solution, group))
    }

    fn post(&self, _: &mut Parts<'_>) {}

    fn draw(&self, sketch: &mut Sketch) {
        sketch.note("Cells at the same place in their boxes hold different digits");
    }

    fn save(&self, form: &mut Form<'_>) {
        form.switch("disjointgroups");
        form.covered_by_terms.extend(groups(form.geometry()));
        if form.geometry().box_shape().is_some() && crate::variants::box_size(form.geometry()).is_some() {
            form.term("DisjointSets", &[], &[]);
        } else {
            groups(form.geometry()).iter().for_each(|group| form.term("AllDifferent", &[], group));
        }
    }
}

pub(super) const TERMS: Terms = &[("DisjointSets", read)];
