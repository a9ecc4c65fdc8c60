//! What a puzzle's variants draw.

use super::caption;
use super::outline::{center, outline};
use super::scene::{Align, Color, Layer, Paint, Point, Scene, Text};
use crate::grid::{Cell, Puzzle};
use crate::variants::{Mark, Sketch};

const WHITE: Color = Color(0xffffff);
const CAGE: Paint = Paint::stroke(Color::BLACK, 0.018).dashed(0.07);
const RIM: Paint = Paint::stroke(Color::BLACK, 0.02);

pub(super) fn draw(scene: &mut Scene, puzzle: &Puzzle) {
    let mut sketch = Sketch::on(puzzle.geometry());
    puzzle.variants().for_each(|variant| variant.draw(&mut sketch));
    // Broad lines go under thin ones, and those under the circles and pills at which they start.
    sketch.marks.sort_by_key(|mark| match *mark {
        Mark::Line { width, .. } if width > 0.15 && width < 0.5 => 0,
        Mark::Line { width, .. } if width < 0.5 => 1,
        Mark::Arrow { .. } => 1,
        // A shaded disc still shows inside a circle.
        Mark::Disc { radius, color, .. } if radius < 0.4 && color != WHITE.0 => 3,
        _ => 2,
    });
    let mut notes = Vec::new();
    for mark in sketch.marks {
        match mark {
            Mark::Line { points, width, color } => {
                scene.line(Layer::UnderGrid, path(points), Paint::stroke(Color(color), width));
            }
            Mark::Arrow { points, color } => arrow(scene, path(points), Color(color)),
            Mark::Disc { center, radius, color } => {
                scene.circle(Layer::UnderGrid, point(center), radius, Paint::fill(Color(color)))
            }
            Mark::Square { center, width, color } => {
                scene.square(Layer::Shading, point(center), width / 2.0, Paint::fill(Color(color)))
            }
            Mark::Badge { center, radius, color } => {
                scene.circle(Layer::OverGrid, point(center), radius, RIM.filled(Color(color)))
            }
            Mark::Text { center, height, text } => {
                scene.text(Layer::OverGrid, Text::new(text, point(center), height))
            }
            Mark::Cage { cells, label } => cage(scene, &cells, &label),
            Mark::Note(note) if notes.contains(&note) => {}
            Mark::Note(note) => notes.push(note),
        }
    }
    if !notes.is_empty() {
        let (left, side) = (Point::new(0.0, scene.bounds().max.y + 0.3), puzzle.geometry().columns() as f32);
        caption::paragraph(
            scene,
            &format!("Rules: {}.", notes.join("; ")),
            left,
            side,
            (side * 0.033).max(0.22),
        );
    }
}

fn point([x, y]: [f32; 2]) -> Point {
    Point::new(x, y)
}

fn path(points: Vec<[f32; 2]>) -> Vec<Point> {
    points.into_iter().map(point).collect()
}

fn arrow(scene: &mut Scene, mut points: Vec<Point>, color: Color) {
    const HEAD: f32 = 0.2;
    let [.., tail, ref mut tip] = points[..] else { return };
    scene.arrowhead(Layer::UnderGrid, tail, *tip, HEAD, color);
    *tip = *tip + (tail - *tip).unit() * (HEAD / 2.0);
    scene.line(Layer::UnderGrid, points, Paint::stroke(color, 0.045));
}

fn cage(scene: &mut Scene, cells: &[Cell], label: &str) {
    outline(cells, 0.08).into_iter().for_each(|line| scene.polygon(Layer::Grid, line, CAGE));
    if let Some(&first) = cells.iter().min().filter(|_| !label.is_empty()) {
        let corner = center(first) + Point::new(-0.46, -0.46);
        let text = Text::new(label, corner + Point::new(0.02, 0.1), 0.22).align(Align::Left).bold(true);
        let (right, down) = (Point::new(text.width() + 0.04, 0.0), Point::new(0.0, 0.2));
        scene.polygon(
            Layer::OverGrid,
            [corner, corner + right, corner + right + down, corner + down],
            Paint::fill(WHITE),
        );
        scene.text(Layer::OverGrid, text);
    }
}
