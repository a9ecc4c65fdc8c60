//! The part of a picture that solving does not change: the lines and the houses.

use super::outline::{center, outline};
use super::scene::{Align, Color, Layer, Paint, Point, Scene, Text};
use crate::grid::{Cell, House, HouseKind, Puzzle};

const THIN: Paint = Paint::stroke(Color::BLACK, 1.0 / 60.0);
const THICK: Paint = Paint::stroke(Color::BLACK, 0.07);
const BORDER: Paint = Paint::stroke(Color::BLACK, 0.09);
const DIAGONAL: Paint = Paint::stroke(Color(0x999999), 0.035);
const EXTRA: Color = Color(0xdddddd);

/// The empty grid, with all that shows the puzzle's rules.
pub(super) fn frame(puzzle: &Puzzle) -> Scene {
    let (mut scene, geometry) = (Scene::default(), puzzle.geometry());
    let side = geometry.size() as f32;
    for at in (1..geometry.size()).map(|line| line as f32) {
        scene.line(Layer::Grid, [Point::new(at, 0.0), Point::new(at, side)], THIN);
        scene.line(Layer::Grid, [Point::new(0.0, at), Point::new(side, at)], THIN);
    }
    geometry.houses().iter().for_each(|own| house(&mut scene, own));
    scene.square(Layer::Grid, Point::new(side, side) * 0.5, side / 2.0, BORDER);
    super::variants::draw(&mut scene, puzzle);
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
            let reach = (center(cells[1]) - first) * 0.5;
            scene.line(Layer::UnderGrid, [first - reach, last + reach], DIAGONAL);
        }
        HouseKind::Extra => shade(scene, cells, EXTRA),
    }
}

pub(super) fn shade(scene: &mut Scene, cells: &[Cell], color: Color) {
    cells.iter().for_each(|&cell| scene.square(Layer::Shading, center(cell), 0.5, Paint::fill(color)));
}

/// Names the rows and columns as hints do, outside all that is drawn so far.
pub(super) fn name_lines(scene: &mut Scene, size: usize) {
    let corner = scene.bounds().min;
    let name = |name: String, x, y| Text::new(name, Point::new(x, y), 0.25).color(Color::GREY);
    for line in 1..=size {
        let at = line as f32 - 0.5;
        scene.text(Layer::Grid, name(format!("c{line}"), at, corner.y - 0.2));
        scene.text(Layer::Grid, name(format!("r{line}"), corner.x - 0.1, at).align(Align::Right));
    }
}
