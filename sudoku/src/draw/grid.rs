//! The part of a picture that solving does not change: the lines and the houses.

use super::outline::{center, outline};
use super::scene::{Align, Color, Layer, Paint, Point, Scene, Text};
use crate::grid::{Cell, Geometry, House, HouseKind};

const THIN: Paint = Paint::stroke(Color::BLACK, 1.0 / 60.0);
const THICK: Paint = Paint::stroke(Color::BLACK, 0.07);
const BORDER: Paint = Paint::stroke(Color::BLACK, 0.09);
const DIAGONAL: Paint = Paint::stroke(Color(0x999999), 0.035);
const EXTRA: Color = Color(0xdddddd);

/// The empty grid with its houses.
pub(super) fn frame(geometry: &Geometry) -> Scene {
    let mut scene = Scene::default();
    // Each line of the grid, in as few pieces as its gaps allow.
    for is_upright in [true, false] {
        let (lines, len) = if is_upright {
            (geometry.columns(), geometry.rows())
        } else {
            (geometry.rows(), geometry.columns())
        };
        let has = |line: usize, at: usize| {
            if is_upright { geometry.cell(at, line) } else { geometry.cell(line, at) }.is_some()
        };
        let point = |line: usize, at: usize| {
            if is_upright { Point::new(line as f32, at as f32) } else { Point::new(at as f32, line as f32) }
        };
        for line in 1..lines {
            let inner: Vec<_> = (0..len).filter(|&at| has(line - 1, at) && has(line, at)).collect();
            for run in inner.chunk_by(|a, b| a + 1 == *b) {
                scene.line(Layer::Grid, [point(line, run[0]), point(line, run[run.len() - 1] + 1)], THIN);
            }
        }
    }
    geometry.sets().for_each(|own| house(&mut scene, own));
    outline(geometry.cells(), 0.0).into_iter().for_each(|line| scene.polygon(Layer::Grid, line, BORDER));
    scene
}

fn house(scene: &mut Scene, house: &House) {
    let cells = house.cells();
    match house.kind() {
        HouseKind::Row | HouseKind::Column | HouseKind::Group => {}
        HouseKind::Box | HouseKind::Region => {
            outline(cells, 0.0).into_iter().for_each(|line| scene.polygon(Layer::Grid, line, THICK));
        }
        HouseKind::Diagonal => {
            let (first, last) = (center(cells[0]), center(cells[cells.len() - 1]));
            let reach = Point::new(if last.x < first.x { -0.5 } else { 0.5 }, 0.5);
            scene.line(Layer::UnderGrid, [first - reach, last + reach], DIAGONAL);
        }
        HouseKind::Extra => shade(scene, cells, EXTRA),
    }
}

pub(super) fn shade(scene: &mut Scene, cells: &[Cell], color: Color) {
    cells.iter().for_each(|&cell| scene.square(Layer::Shading, center(cell), 0.5, Paint::fill(color)));
}

/// Names the rows and columns as hints do, outside all that is drawn so far.
pub(super) fn name_lines(scene: &mut Scene, geometry: &Geometry) {
    let corner = scene.bounds().min;
    let name = |name: String, x, y| Text::new(name, Point::new(x, y), 0.25).color(Color::GREY);
    for column in 1..=geometry.columns() {
        scene.text(Layer::Grid, name(format!("c{column}"), column as f32 - 0.5, corner.y - 0.2));
    }
    for row in 1..=geometry.rows() {
        scene
            .text(Layer::Grid, name(format!("r{row}"), corner.x - 0.1, row as f32 - 0.5).align(Align::Right));
    }
}
