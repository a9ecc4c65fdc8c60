//! The rules of a variant in words, each with a sample of its line.

use super::scene::{Color, Layer, Paint, Point, Scene};
use super::{Vocabulary, caption};
use crate::variants::Stroke;

/// The width of a line in a grid, and the distance between its dots or ticks.
const WIDTH: f32 = 0.2;
const PITCH: f32 = 0.25;
const WHITE: Color = Color(0xffffff);
const DARK: Color = Color(0x666666);

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Note {
    pub text: String,
    pub sample: Option<(Stroke, Color)>,
}

/// A line whose kind shows without its colour, in cells that are `unit` wide.
pub(super) fn line(scene: &mut Scene, points: &[Point], (stroke, color): (Stroke, Color), unit: f32) {
    let (layer, width) = (Layer::UnderGrid, WIDTH * unit);
    let (band, core) = (Paint::stroke(color, width), Paint::stroke(DARK, 0.15 * width));
    scene.line(layer, points, if stroke == Stroke::Broken { band.dashed(width) } else { band });
    let stops = points.windows(2).flat_map(|ends| {
        let (step, count) =
            (ends[1] - ends[0], ((ends[1] - ends[0]).length() / (PITCH * unit)).round().max(1.0));
        let stop = move |at: u32| {
            (ends[0] + step * ((at as f32 + 0.5) / count), step.unit().turned() * (width / 2.0))
        };
        (0..count as u32).map(stop)
    });
    match stroke {
        Stroke::Plain | Stroke::Broken => {}
        Stroke::Hollow => scene.line(layer, points, Paint::stroke(WHITE, 0.45 * width)),
        Stroke::Cored => scene.line(layer, points, core),
        Stroke::Dashed => scene.line(layer, points, core.dashed(0.6 * width)),
        Stroke::Dotted => stops.for_each(|(at, _)| scene.circle(layer, at, 0.18 * width, Paint::fill(DARK))),
        Stroke::Pierced => {
            stops.for_each(|(at, _)| scene.circle(layer, at, 0.32 * width, Paint::fill(WHITE)))
        }
        Stroke::Ticked => stops.for_each(|(at, aside)| scene.line(layer, [at - aside, at + aside], core)),
        Stroke::Zigzag => {
            let corners =
                stops.zip([0.8, -0.8].into_iter().cycle()).map(|((at, aside), side)| at + aside * side);
            scene.line(layer, Vec::from_iter(corners), core);
        }
    }
}

/// The notes under a heading, in lines of at most `width` from `left`.
pub(super) fn write(
    scene: &mut Scene,
    notes: &[Note],
    vocabulary: &Vocabulary,
    mut left: Point,
    width: f32,
    size: f32,
) {
    if !notes.is_empty() {
        caption::heading(scene, [vocabulary.word("rules"), ""], left, width, size);
        left.y += caption::LEADING * size;
    }
    for Note { text, sample } in notes {
        let (unit, indent) = (2.6 * size, if sample.is_some() { 3.8 * size } else { 0.0 });
        if let Some(sample) = *sample {
            line(scene, &[0.12, 1.12].map(|x| left + Point::new(x * unit, 0.0)), sample, unit);
        }
        left.y = caption::paragraph(scene, text, left + Point::new(indent, 0.0), width - indent, size);
    }
}
