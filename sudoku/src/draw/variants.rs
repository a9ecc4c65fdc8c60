//! What a puzzle's variants draw.

use super::Vocabulary;
use super::outline::{center, outline};
use super::rules::{self, Note};
use super::scene::{Align, Color, Layer, Paint, Point, Scene, Text};
use crate::grid::{Cell, Geometry, Puzzle};
use crate::variants::{Mark, Sketch};

const WHITE: Color = Color(0xffffff);
const CAGE: Paint = Paint::stroke(Color::BLACK, 0.018).dashed(0.07);
const RIM: Paint = Paint::stroke(Color::BLACK, 0.02);

/// The marks of each variant, under its name.
fn marks(puzzle: &Puzzle) -> Vec<(&'static str, Mark)> {
    let (mut sketch, mut marks) = (Sketch::on(puzzle.geometry()), Vec::from_iter(layout(puzzle.geometry())));
    for variant in puzzle.variants() {
        variant.draw(&mut sketch);
        marks.extend(sketch.marks.drain(..).map(|mark| (variant.name(), mark)));
    }
    marks
}

/// What a player cannot tell from the look of the grid.
fn layout(geometry: &Geometry) -> Option<(&'static str, Mark)> {
    let (low, high) = geometry.numbers().into_inner();
    let repeats = if geometry.has_lines() { "" } else { " They may repeat in rows and columns." };
    let (name, text) = match geometry {
        _ if geometry.has_gaps() => ("samurai", "Each of the five overlapping 9×9 grids is a Sudoku".into()),
        _ if geometry.is_square() && low == 1 => return None,
        _ => ("digits", format!("The digits are {low} to {high}.{repeats}")),
    };
    Some((name, Mark::Note { text, sample: None }))
}

/// Whether its cells have small labels, such as the sums of cages.
pub(super) fn has_labels(puzzle: &Puzzle) -> bool {
    marks(puzzle).iter().any(|(_, mark)| mark.is_label())
}

/// Returns the rules in words.
pub(super) fn draw(scene: &mut Scene, puzzle: &Puzzle, vocabulary: &Vocabulary) -> Vec<Note> {
    let mut marks = marks(puzzle);
    marks.sort_by_key(|(_, mark)| mark.tier());
    let mut notes = Vec::new();
    for (name, mark) in marks {
        match mark {
            Mark::Line { points, width, color, .. } => {
                scene.line(Layer::UnderGrid, path(points), Paint::stroke(Color(color), width));
            }
            Mark::Keyed { points, stroke, color } => {
                rules::line(scene, &path(points), (stroke, Color(color)), 1.0)
            }
            Mark::Arrow { points, color } => arrow(scene, path(points), Color(color)),
            Mark::Disc { center, radius, color, .. } => {
                scene.circle(Layer::UnderGrid, point(center), radius, Paint::fill(Color(color)))
            }
            Mark::Square { center, width, color } => {
                scene.square(Layer::Shading, point(center), width / 2.0, Paint::fill(Color(color)))
            }
            Mark::Badge { center, radius, color } => {
                scene.circle(Layer::OverGrid, point(center), radius, RIM.filled(Color(color)))
            }
            Mark::Text { center, height, text, .. } => {
                scene.text(Layer::OverGrid, Text::new(text, point(center), height))
            }
            Mark::Cage { cells, label } => cage(scene, &cells, &label),
            Mark::Note { text, sample } => {
                let text = vocabulary.rule(name).map_or_else(|| sentence(&text), String::from);
                let note = Note { text, sample: sample.map(|(stroke, color)| (stroke, Color(color))) };
                notes.extend((!notes.contains(&note)).then_some(note));
            }
        }
    }
    notes
}

fn sentence(words: &str) -> String {
    let mut symbols = words.trim_end_matches('.').chars();
    symbols.next().into_iter().flat_map(char::to_uppercase).chain(symbols).chain(['.']).collect()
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
        let text = Text::new(label, corner + Point::new(0.02, 0.12), 0.27).align(Align::Left).bold(true);
        let (right, down) = (Point::new(text.width() + 0.06, 0.0), Point::new(0.0, 0.24));
        scene.polygon(
            Layer::OverGrid,
            [corner, corner + right, corner + right + down, corner + down],
            Paint::fill(WHITE),
        );
        scene.text(Layer::OverGrid, text);
    }
}
