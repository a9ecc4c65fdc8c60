//! Where cells lie in a scene: each is one unit wide, and the grid's top left corner is the origin.

use std::collections::BTreeSet;

use super::scene::Point;
use crate::grid::Cell;

type Vector = (i32, i32);

pub(super) fn center(cell: Cell) -> Point {
    Point::new(cell.column() as f32 + 0.5, cell.row() as f32 + 0.5)
}

/// The corners of each closed line round `cells`, `inset` inside their border.
/// Cells that touch only at a corner get separate lines, and so does a hole.
pub(super) fn outline(cells: &[Cell], inset: f32) -> Vec<Vec<Point>> {
    let inside: BTreeSet<Vector> =
        cells.iter().map(|cell| (cell.column() as i32, cell.row() as i32)).collect();
    // An edge is a cell and a heading, with the outside on the left.
    let mut edges: BTreeSet<(Vector, Vector)> = inside
        .iter()
        .flat_map(|&cell| [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|heading| (cell, heading)))
        .filter(|&(cell, heading)| !inside.contains(&step(cell, left(heading))))
        .collect();
    let mut lines = Vec::new();
    while let Some(&(mut edge)) = edges.first() {
        let mut corners = Vec::new();
        while edges.remove(&edge) {
            let (cell, heading) = edge;
            let (ahead, aside) = (step(cell, heading), left(heading));
            edge = match (inside.contains(&ahead), inside.contains(&step(ahead, aside))) {
                (false, _) => (cell, (-aside.0, -aside.1)),
                (true, true) => (step(ahead, aside), aside),
                (true, false) => (ahead, heading),
            };
            if edge.1 != heading {
                let vertex = point(cell) + (point((1, 1)) + point(heading) + point(aside)) * 0.5;
                corners.push(vertex + point(step(heading, edge.1)).turned() * inset);
            }
        }
        lines.push(corners);
    }
    lines
}

fn step(from: Vector, by: Vector) -> Vector {
    (from.0 + by.0, from.1 + by.1)
}

fn left((x, y): Vector) -> Vector {
    (y, -x)
}

fn point((x, y): Vector) -> Point {
    Point::new(x as f32, y as f32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Geometry;

    fn corners(cells: &[usize]) -> Vec<BTreeSet<(i32, i32)>> {
        let geometry = Geometry::new(4).unwrap();
        let cells: Vec<_> = cells.iter().map(|&index| geometry.cells()[index]).collect();
        let quarters = |corner: &Point| ((corner.x * 4.0) as i32, (corner.y * 4.0) as i32);
        outline(&cells, 0.25).iter().map(|line| line.iter().map(quarters).collect()).collect()
    }

    #[test]
    fn an_l_has_six_corners_inside_its_border() {
        assert_eq!(corners(&[0, 4, 5]), [[(1, 1), (3, 1), (3, 5), (7, 5), (7, 7), (1, 7)].into()]);
    }

    #[test]
    fn holes_and_cells_that_touch_at_a_corner_get_their_own_lines() {
        assert_eq!(corners(&[0, 5]).len(), 2);
        assert!(corners(&[0, 1, 2, 4, 6, 8, 9, 10]).contains(&[(3, 3), (9, 3), (9, 9), (3, 9)].into()));
    }
}
